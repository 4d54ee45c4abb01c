#include "core/segmentation/segmenter.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <format>
#include <mutex>

#include "core/anatomy/arch.hpp"
#include "core/base/timings.hpp"
#include "core/dataset/coarse_arch.hpp"
#include "core/network/engine.hpp"
#include "core/segmentation/borders.hpp"
#include "core/segmentation/numbering.hpp"
#include "core/segmentation/orientation.hpp"

namespace palatrace {
namespace {

constexpr double worst_misfit_mm = 6;
constexpr double sure_jaw_logit = 3;
constexpr std::size_t fewest_teeth = 5;

[[noreturn]] void refuse_as_no_arch() {
  throw UnmeasurableError(UnmeasurableError::Cause::not_an_arch,
                          "No dental arch was found in this scan. Use a scan of the whole upper jaw.");
}

[[noreturn]] void refuse_as_lower_jaw() {
  throw UnmeasurableError(
      UnmeasurableError::Cause::lower_jaw,
      "This scan is of a lower jaw, which has no palate to superimpose on. Use the scan of the upper jaw.");
}

/// Where the network is unsure, the central incisors decide: the upper ones are 9 mm wide, and the lower 5.5.
bool is_lower_jaw(double logit, std::span<const NumberedCrown> crowns) {
  std::vector<Vec3> centres_mm;
  for (const auto& [tooth, instance] : crowns) {
    if (tooth.position() == 1) centres_mm.push_back(instance.centre_mm);
  }
  if (centres_mm.size() != 2) return logit > 0;
  constexpr double logit_per_mm = 2;
  return logit + std::clamp(logit_per_mm * (6.8 - (centres_mm[0] - centres_mm[1]).norm()), -sure_jaw_logit,
                            sure_jaw_logit / 2) >
         0;
}

Orientation find_jaw_frame(const Mesh& mesh, const Network& network) {
  const StageTimer timer("orient");
  const double area_mm2 = total_area_mm2(mesh);
  if (!(area_mm2 > 0)) refuse_as_no_arch();
  Vec3 middle_mm = Vec3::Zero();
  for (std::size_t face = 0; face < mesh.faces.size(); ++face)
    middle_mm += mesh.area_mm2(face) / area_mm2 * mesh.centre_mm(face);
  const Pose centred_from_scan(Eigen::Translation3d(-middle_mm));
  const Mesh centred = transformed(mesh, centred_from_scan);

  Orientation orientation = find_orientation(centred, RayCaster(centred), network);
  if (orientation.misfit_mm > worst_misfit_mm) refuse_as_no_arch();
  if (orientation.lower_jaw_logit > sure_jaw_logit) refuse_as_lower_jaw();
  orientation.jaw_from_mesh = orientation.jaw_from_mesh * centred_from_scan;
  return orientation;
}

ArchNumbers numbered(const Mesh& mesh_in_jaw, std::span<const Evidence> evidence) {
  const StageTimer timer("number crowns");
  return number_crowns(find_instances(mesh_in_jaw, evidence));
}

/// All that the labelling network makes of the coarse mesh in one frame.
struct CoarseReading {
  CoarseReading(const Mesh& mesh, const VertexColours& colours, const Pose& frame, const Network& network)
      : jaw_from_scan(frame),
        mesh_in_jaw(transformed(mesh, frame)),
        views(mesh_in_jaw, colours, network),
        evidence(bake(mesh_in_jaw, views)),
        numbers(numbered(mesh_in_jaw, evidence)) {
    if (numbers.crowns.size() < fewest_teeth) refuse_as_no_arch();
  }

  /// Only an unusual or unsure arch is worth the time of a second look.
  void look_again_if_unsure(const VertexColours& colours, const Network& network) {
    const auto is_unsure = [](const auto& entry) {
      return entry.first.is_primary() || entry.second.probability < 0.93;
    };
    if (numbers.crowns.size() == 14 && std::ranges::none_of(numbers.confidence, is_unsure)) return;
    add_mirrored_look(evidence, mesh_in_jaw, colours, network);
    numbers = numbered(mesh_in_jaw, evidence);
  }

  [[nodiscard]] Labels face_labels() const {
    Labels labels;
    labels.reserve(evidence.size());
    for (const Evidence& face : evidence) labels.push_back(choose_label(face, numbers.crowns).best);
    return labels;
  }

  [[nodiscard]] Labels vertex_labels() const {
    std::vector<EvidenceMean> means(mesh_in_jaw.vertices_mm.size());
    for (std::size_t face = 0; face < evidence.size(); ++face) {
      for (const Index vertex : mesh_in_jaw.faces[face]) means[vertex].add(evidence[face], 1);
    }
    Labels labels;
    labels.reserve(means.size());
    for (const EvidenceMean& mean : means)
      labels.push_back(choose_label(mean.result().value_or(Evidence{}), numbers.crowns).best);
    return labels;
  }

  Pose jaw_from_scan;
  Mesh mesh_in_jaw;
  PredictedViews views;
  std::vector<Evidence> evidence;
  ArchNumbers numbers;
};

Segmentation label_surface(const Mesh& surface, const Decimation& coarse, const VertexColours& colours,
                           const Orientation& orientation, const Network& network, const Progress& progress) {
  const Pose& first_frame = orientation.jaw_from_mesh;
  progress.report(0.35);

  CoarseReading reading(coarse.mesh, colours, first_frame, network);
  if (is_lower_jaw(orientation.lower_jaw_logit, reading.numbers.crowns)) refuse_as_lower_jaw();
  progress.report(0.7);

  // The teeth give a better frame. Look again when the first was further off than training allowed for.
  const Pose correction = describe_arch(reading.mesh_in_jaw, reading.face_labels()).jaw_from_scan;
  if (rotation_vector(correction.linear()).norm() > radians(9) ||
      (correction * arch_middle_mm - arch_middle_mm).norm() > 3.5) {
    reading = CoarseReading(coarse.mesh, colours, correction * first_frame, network);
  }
  reading.look_again_if_unsure(colours, network);
  progress.report(0.8);

  const StageTimer timer("borders");
  const FaceNeighbours neighbours = face_neighbours(surface);
  Segmentation result{spread_labels(surface, neighbours, coarse, reading.vertex_labels()), {}};
  const auto choices_at = [&](std::span<const Index> faces) {
    const auto evidence = reading.views.at(surface, reading.jaw_from_scan, faces);
    std::vector<std::optional<LabelChoice>> choices(faces.size());
    tbb::parallel_for(std::size_t{0}, faces.size(), [&](std::size_t i) {
      if (evidence[i]) choices[i] = choose_label(*evidence[i], reading.numbers.crowns);
    });
    return choices;
  };
  refine_borders(surface, neighbours, choices_at, result.labels);
  remove_islands(surface, neighbours, result.labels);
  for (const auto& [tooth, faces] : faces_by_tooth(result.labels))
    result.confidence.emplace(tooth, reading.numbers.confidence.at(tooth));
  progress.report(1);
  return result;
}

}  // namespace

struct Segmenter::State {
  State(const std::filesystem::path& folder, Device wanted)
      : device(wanted),
        orienting(engine().open_network(folder, Task::orientation, Device::cpu)),
        on_processor(engine().open_network(folder, Task::labelling, Device::cpu)) {
    try {
      if (engine().tries_gpu(device)) on_gpu = engine().open_network(folder, Task::labelling, device);
    } catch (const GpuError& error) {
      give_up_gpu(error);
    }
  }

  /// Call it while the error is being handled.
  void give_up_gpu(const GpuError& error) {
    if (device == Device::cuda) throw;
    const std::scoped_lock lock(mutex);
    notice = fallback_notice(error);
  }

  std::string current_notice() {
    const std::scoped_lock lock(mutex);
    return notice;
  }

  Segmentation segment(const Mesh& surface, const Decimation& coarse, const VertexColours& colours,
                       const Progress& progress) {
    progress.report(0.25);
    const Orientation orientation = find_jaw_frame(coarse.mesh, *orienting);
    try {
      if (on_gpu && current_notice().empty())
        return label_surface(surface, coarse, colours, orientation, *on_gpu, progress);
    } catch (const GpuError& error) {
      give_up_gpu(error);
    }
    return label_surface(surface, coarse, colours, orientation, *on_processor, progress);
  }

  Device device;
  std::unique_ptr<const Network> orienting;
  std::unique_ptr<const Network> on_processor;  ///< The labelling network, as is the next.
  std::unique_ptr<const Network> on_gpu;
  std::mutex mutex;
  std::string notice;
};

Segmenter::Segmenter(const std::filesystem::path& model_folder, Device device)
    : Segmenter(in_background(model_folder, device)) {
  wait_until_loaded();
}

Segmenter Segmenter::in_background(const std::filesystem::path& model_folder, Device device) {
  // oneTBB loads libraries of its own when it starts, and would wait for LibTorch's to finish.
  tbb::task_arena(tbb::task_arena::automatic).initialize();
  return Segmenter(std::async(std::launch::async, [model_folder, device] {
    const StageTimer timer("load model");
    return std::make_shared<State>(model_folder, device);
  }));
}

Segmenter::State& Segmenter::state() const { return *state_.get(); }

void Segmenter::wait_until_loaded() const { std::ignore = state(); }

Segmentation Segmenter::segment(const Mesh& surface, const Progress& progress) const {
  progress.report(0);
  const Decimation coarse = decimate(surface, coarse_face_count);
  return state().segment(surface, coarse, {}, progress);
}

Segmentation Segmenter::segment(const Scan& scan, const Progress& progress) const {
  progress.report(0);
  const Decimation coarse = decimate(scan.surface, coarse_face_count);
  const VertexColours colours = state().on_processor->reads_colour() ? coarse_colours(scan, coarse) : VertexColours();
  return state().segment(scan.surface, coarse, colours, progress);
}

std::vector<std::pair<Index, Label>> Segmenter::label_views(const CoarseArch& scan) const {
  std::vector<std::pair<Index, Label>> pixels;
  for (const auto& [face, class_index] :
       PredictedViews(scan.arch.mesh, scan.colours, *state().on_processor).pixel_classes())
    pixels.emplace_back(face, labelling_task::label_of_class(class_index));
  return pixels;
}

std::string Segmenter::device_notice() const { return state().current_notice(); }

std::string Segmenter::model_version() const {
  return std::format("{:08x}-{:08x}", state().orienting->fingerprint(), state().on_processor->fingerprint());
}

}  // namespace palatrace
