// How quickly the workbench answers, and how well its tools find borders.
//   editing_benchmark              times strokes on two generated scans of 400,000 faces
//   editing_benchmark SCAN...      scores the tools on labelled scans
#include <algorithm>
#include <chrono>
#include <ctime>
#include <iostream>
#include <numeric>

#include "core/base/random.hpp"
#include "core/base/timings.hpp"
#include "core/case/analysis.hpp"
#include "core/case/editing.hpp"
#include "core/editing/identity.hpp"
#include "core/editing/new_crowns.hpp"
#include "core/editing/painting.hpp"
#include "core/movement/comparison_aids.hpp"
#include "core/simulation/generated_arch.hpp"
#include "tests/support/label_iou.hpp"

namespace palatrace {
namespace {

double milliseconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void print_spread(std::string_view name, std::vector<double> values) {
  std::ranges::sort(values);
  const auto at = [&](double share) {
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
  };
  std::println(std::cout, "{:<36} n {:<5} least {:<8.3f} 10% {:<8.3f} median {:<8.3f} 90% {:<8.3f} most {:.3f}", name,
               values.size(), at(0), at(0.1), at(0.5), at(0.9), at(1));
}

std::vector<Index> gum_line(const EditSurface& surface, const Labels& labels, Tooth tooth) {
  std::vector<Index> faces = crown_faces(labels, tooth);
  std::erase_if(faces, [&](Index face) {
    return std::ranges::none_of(surface.neighbours[face],
                                [&](Index other) { return other != no_index && labels[other] == Label::gum; });
  });
  return faces;
}

void time_strokes() {
  Case patient_case;
  for (const double edge_mm : {0.2, 0.2015}) {
    MouthOptions mouth{.seed = 3, .edge_mm = edge_mm};
    if (!patient_case.timepoints.empty()) mouth.moved[fdi_tooth(13)] = Eigen::Translation3d(0, 0, 1);
    LabelledMesh arch = generate_arch(mouth);
    std::cout << arch.labels.size() << " faces\n";
    patient_case.timepoints.push_back({std::make_shared<const Scan>(Scan{.surface = std::move(arch.mesh)}),
                                       {},
                                       std::make_shared<const Segmentation>(arch.labels)});
  }
  const EditSurface surface(patient_case.pre().scan->surface);
  ComparisonMemory memory;
  print_spread("First comparison, ms", {milliseconds_of([&] { compare_timepoints(patient_case, {}, &memory); })});
  take_stage_times();
  std::vector<double> steps_ms;
  std::vector<double> tables_ms;
  std::vector<double> processor_ms;  // Unlike the clock, this does not depend on what else is running.
  for (const Tooth tooth : teeth_in(patient_case.pre().segmentation->labels)) {
    Draft draft = draft_of(patient_case.pre());
    const std::vector<Index> line = gum_line(surface, draft.labels(), tooth);
    for (std::size_t step = 0; step < 20; ++step) {
      Draft scratch = draft;
      steps_ms.push_back(
          milliseconds_of([&] { paint_faces(scratch, faces_under_brush(surface, line[step], 5), {label_of(tooth)}); }));
      paint_faces(draft, faces_under_brush(surface, line[step], 0.7), {label_of(tooth)});
    }
    const std::clock_t start = std::clock();
    tables_ms.push_back(milliseconds_of([&] {
      commit_draft(patient_case, draft, {EditKind::border, 0, {tooth}});
      compare_timepoints(patient_case, {}, &memory);
    }));
    processor_ms.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  print_spread("Step of the widest brush, ms", steps_ms);
  print_spread("From a stroke's end to the table, ms", tables_ms);
  print_spread("The same in processor time, ms", processor_ms);
  for (const auto& [stage, seconds, runs] : take_stage_times())
    std::println(std::cout, "  of which {}: mean {:.0f}", stage, 1000 * seconds / runs);
}

/// Spoils each crown of a labelled scan in three ways, and mends it with one action of a slightly unsteady hand.
void score_tools(std::span<char*> paths) {
  Random random(1);
  std::map<std::string, std::vector<double>> scores;
  for (const char* path : paths) {
    const Scan scan = read_scan(path);
    const EditSurface surface(scan.surface);
    const Draft truth{{scan.labels}};
    const Arch arch = describe_arch(scan.surface, scan.labels);
    const Vec3 up = arch.jaw_from_scan.linear().row(2);
    const auto nearest = [&](std::span<const Index> faces, const Vec3& point_mm) {
      return *std::ranges::min_element(faces, {},
                                       [&](Index face) { return (surface.centres_mm[face] - point_mm).norm(); });
    };
    for (const auto& [tooth, crown] : arch.crowns) {
      const auto iou = [&](const Draft& draft) {
        return label_ious(scan.surface, scan.labels, draft.labels()).at(label_of(tooth));
      };
      const auto score = [&](const std::string& name, Draft draft, const auto& mend) {
        try {
          mend(draft);
          scores[name].push_back(iou(draft));
        } catch (const Error&) {
          scores[name].push_back(0);
        }
      };
      const std::vector<Index> faces = crown_faces(scan.labels, tooth);
      score("IoU after one click", truth, [&](Draft& draft) {
        delete_crown(draft, tooth);
        add_crown(draft, surface, arch.jaw_from_scan,
                  nearest(faces, crown.centre_mm + 3 * up + random.normal_vector(1)));
      });

      score("IoU after one click, no other labels", {{Labels(scan.labels.size())}}, [&](Draft& draft) {
        add_crown(draft, surface, arch.jaw_from_scan,
                  nearest(faces, crown.centre_mm + 3 * up + random.normal_vector(1)), tooth);
      });

      if (const auto next = next_tooth(tooth, Along::distal); next && arch.crowns.contains(*next)) {
        score("IoU after a split", truth, [&](Draft& draft) {
          merge_crowns(draft, tooth, *next);
          const Vec3 contact_mm = (crown.distal_contact_mm + arch.crowns.at(*next).mesial_contact_mm) / 2;
          const Vec3 across = up.cross(arch.crowns.at(*next).centre_mm - crown.centre_mm).normalized();
          std::vector<Index> all(scan.labels.size());
          std::ranges::iota(all, 0);
          const auto end = [&](double side) {
            return nearest(all, contact_mm + 4 * side * across - 2 * up + random.normal_vector(0.4));
          };
          split_crown(draft, surface, arch.jaw_from_scan, std::array{end(-1), nearest(faces, contact_mm), end(1)}, up);
        });
      }

      std::vector<Index> line = gum_line(surface, scan.labels, tooth);
      if (line.empty()) continue;
      const Vec3 spot_mm = surface.centres_mm[nearest(line, crown.centre_mm + 6 * crown.arch_axes.buccal - 3 * up)];
      std::erase_if(line, [&](Index face) { return (surface.centres_mm[face] - spot_mm).norm() > 3; });
      Draft spoiled = truth;
      paint_faces(spoiled, faces_under_brush(surface, nearest(line, spot_mm), 2.5),
                  {label_of(tooth), random.chance(0.5)});
      scores["IoU of a spoiled border"].push_back(iou(spoiled));
      const Vec3 slip_mm = 0.7 * random.direction();
      for (Index& face : line)
        face = nearest(faces_under_brush(surface, face, 1.5), surface.centres_mm[face] + slip_mm);
      score("IoU of it after a snap", spoiled,
            [&](Draft& draft) { snap_to_crease(draft, surface, line, {label_of(tooth)}); });
    }
  }
  for (const auto& [name, values] : scores) print_spread(name, values);
}

}  // namespace
}  // namespace palatrace

int main(int count, char** arguments) {
  if (count > 1) {
    palatrace::score_tools(std::span(arguments + 1, arguments + count));
  } else {
    palatrace::time_strokes();
  }
}
