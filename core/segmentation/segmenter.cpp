#include "core/segmentation/segmenter.hpp"

#include <format>

#include "core/anatomy/arch.hpp"
#include "core/segmentation/borders.hpp"
#include "core/segmentation/numbering.hpp"
#include "core/segmentation/orientation.hpp"

namespace palatrace {
namespace {

/// The networks see a copy about as coarse as the scans that they learned from, whatever the scanner's resolution.
constexpr std::size_t coarse_face_count = 24000;
constexpr double worst_misfit_mm = 6;
constexpr std::size_t fewest_teeth = 5;

[[noreturn]] void refuse_as_no_arch() {
  throw UnmeasurableError(UnmeasurableError::Cause::not_an_arch,
                          "No dental arch was found in this scan. Use a scan of the whole upper jaw.");
}

Pose find_jaw_frame(const Mesh& mesh, const Network& network) {
  const double area_mm2 = total_area_mm2(mesh);
  if (!(area_mm2 > 0)) refuse_as_no_arch();
  Vec3 middle_mm = Vec3::Zero();
  for (std::size_t face = 0; face < mesh.faces.size(); ++face)
    middle_mm += mesh.area_mm2(face) / area_mm2 * mesh.centre_mm(face);
  const Pose centred_from_scan(Eigen::Translation3d(-middle_mm));
  const Mesh centred = transformed(mesh, centred_from_scan);

  const Orientation orientation = find_orientation(centred, RayCaster(centred), network);
  if (orientation.misfit_mm > worst_misfit_mm) refuse_as_no_arch();
  if (orientation.lower_jaw_logit > 0) {
    throw UnmeasurableError(
        UnmeasurableError::Cause::lower_jaw,
        "This scan is of a lower jaw, which has no palate to superimpose on. Use the scan of the upper jaw.");
  }
  return orientation.jaw_from_mesh * centred_from_scan;
}

/// All that the labelling network makes of the coarse mesh in one frame.
struct CoarseReading {
  CoarseReading(const Mesh& mesh, const Pose& frame, const Network& network)
      : jaw_from_scan(frame),
        mesh_in_jaw(transformed(mesh, frame)),
        views(mesh_in_jaw, network),
        evidence(bake(mesh_in_jaw, views)),
        numbers(number_crowns(find_instances(mesh_in_jaw, evidence))) {
    if (numbers.crowns.size() < fewest_teeth) refuse_as_no_arch();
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

}  // namespace

Segmenter::Segmenter(const std::filesystem::path& model_folder, Device device)
    : orientation_(std::make_shared<Network>(model_folder, Task::orientation, device)),
      labelling_(std::make_shared<Network>(model_folder, Task::labelling, device)) {}

Segmentation Segmenter::segment(const Mesh& surface, const Progress& progress) const {
  progress.report(0);
  const Decimation coarse = decimate(surface, coarse_face_count);
  progress.report(0.25);
  const Pose first_frame = find_jaw_frame(coarse.mesh, *orientation_);
  progress.report(0.35);
  CoarseReading reading(coarse.mesh, first_frame, *labelling_);
  progress.report(0.7);

  // The teeth give a better frame. Look again when the first was further off than training allowed for.
  const Pose correction = describe_arch(reading.mesh_in_jaw, reading.face_labels()).jaw_from_scan;
  if (rotation_vector(correction.linear()).norm() > radians(9) ||
      (correction * arch_middle_mm - arch_middle_mm).norm() > 3.5) {
    reading = CoarseReading(coarse.mesh, correction * first_frame, *labelling_);
  }
  progress.report(0.8);

  const FaceNeighbours neighbours = face_neighbours(surface);
  Segmentation result{spread_labels(surface, neighbours, coarse, reading.vertex_labels()), {}};
  const auto choice_at = [&](Index face) {
    return reading.views
        .at(reading.jaw_from_scan * surface.centre_mm(face), reading.jaw_from_scan.linear() * surface.normal(face))
        .transform([&](const Evidence& evidence) { return choose_label(evidence, reading.numbers.crowns); });
  };
  refine_borders(surface, neighbours, choice_at, result.labels);
  remove_islands(surface, neighbours, result.labels);
  for (const auto& [tooth, faces] : faces_by_tooth(result.labels))
    result.confidence.emplace(tooth, reading.numbers.confidence.at(tooth));
  progress.report(1);
  return result;
}

std::string Segmenter::model_version() const {
  return std::format("{:08x}-{:08x}", orientation_->fingerprint(), labelling_->fingerprint());
}

}  // namespace palatrace
