#include <format>
#include <iostream>

#include "app/model_commands.hpp"
#include "core/anatomy/label_iou.hpp"
#include "core/io/output_file.hpp"
#include "core/io/scan.hpp"
#include "core/segmentation/segmenter.hpp"

namespace palatrace {

void run_evaluate(const EvaluateRequest& request) {
  const Segmenter segmenter(request.model.folder, request.model.device);
  double teeth_sum = 0;
  for (const std::filesystem::path& path : request.scans) {
    const Scan scan = read_scan(path);
    if (scan.labels.empty())
      throw ReadError(path_text(path) + ": it has no labels to score against. Give labelled scans.");
    try {
      const LabelIous ious = label_ious(scan.surface, scan.labels, segmenter.segment(scan.surface).labels);
      teeth_sum += mean_tooth_iou(ious);
      std::cout << std::format("{}: teeth {:.3f}", scan.file_name, mean_tooth_iou(ious));
      for (const auto& [label, iou] : ious) {
        if (label != Label::gum)
          std::cout << std::format(", {} {:.2f}",
                                   label == Label::rugae ? "rugae" : std::to_string(std::to_underlying(label)), iou);
      }
      std::cout << '\n';
    } catch (const UnmeasurableError& error) {
      std::cout << std::format("{}: refused. {}\n", scan.file_name, error.what());
    }
  }
  std::cout << std::format("Mean tooth IoU: {:.3f}\n", teeth_sum / static_cast<double>(request.scans.size()));
}

}  // namespace palatrace
