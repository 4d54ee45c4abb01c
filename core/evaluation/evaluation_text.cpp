#include "core/evaluation/evaluation_text.hpp"

#include <format>

#include "core/io/csv.hpp"

namespace palatrace {
namespace {

std::string name_of(Label label) {
  return label == Label::gum ? "gum" : label == Label::rugae ? "rugae" : std::to_string(std::to_underlying(label));
}

struct Mean {
  double sum = 0;
  int count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  void count_if(bool holds) { add(holds ? 1 : 0); }

  /// Both are empty with nothing to count.
  [[nodiscard]] std::string line(std::string_view name) const {
    return count == 0 ? "" : std::format("{}: {:.3f}\n", name, sum / count);
  }
  [[nodiscard]] std::string share_line(std::string_view name) const {
    return count == 0 ? "" : std::format("{}: {} of {} ({:.1f}%)\n", name, sum, count, 100 * sum / count);
  }
};

std::string mesh_summary(const Evaluation& evaluation) {
  Mean tooth_iou;
  Mean rugae_iou;
  Mean refused;
  Mean primary_invented;
  for (const auto& [name, refusal, score] : evaluation.uppers) {
    tooth_iou.add(score.tooth_iou());
    if (score.rugae_iou) rugae_iou.add(*score.rugae_iou);
    refused.count_if(!refusal.empty());
    if (std::ranges::none_of(score.teeth, &Tooth::is_primary, &ToothScore::tooth))
      primary_invented.count_if(score.has_found_primary);
  }
  const Mean lowers{static_cast<double>(evaluation.refused_lower_count), evaluation.lower_count};
  return tooth_iou.line("Mean tooth IoU") + rugae_iou.line("Mean rugae IoU") +
         refused.share_line("Upper jaws refused") + lowers.share_line("Lower jaws refused") +
         primary_invented.share_line("Adult scans given a primary tooth");
}

std::string teeth_summary(const Evaluation& evaluation) {
  Mean outline_iou;
  Mean numbered;
  Mean missed;
  Mean primary_found;
  Mean wrong_flagged;
  Mean right_flagged;
  for (const EvaluatedScan& scan : evaluation.uppers) {
    for (const ToothScore& tooth : scan.score.teeth) {
      outline_iou.add(tooth.outline_iou);
      numbered.count_if(tooth.is_rightly_numbered);
      missed.count_if(!tooth.found_as);
      if (tooth.tooth.is_primary()) primary_found.count_if(tooth.found_as == tooth.tooth);
      if (tooth.found_as && !tooth.is_rightly_numbered) wrong_flagged.count_if(tooth.confidence.doubtful());
      if (tooth.is_rightly_numbered && !tooth.is_only_premolar) right_flagged.count_if(tooth.confidence.doubtful());
    }
  }
  return outline_iou.line("Mean outline IoU") + numbered.share_line("Teeth numbered rightly") +
         missed.share_line("Teeth missed") + primary_found.share_line("Primary teeth called so") +
         wrong_flagged.share_line("Misnumbered teeth flagged") + right_flagged.share_line("Right teeth flagged");
}

std::string view_summary(const PixelScore& pixels) {
  Mean precision;
  Mean iou;
  std::string each;
  for (const auto& [label, score] : pixels.classes()) {
    precision.add(score.precision);
    iou.add(score.iou);
    each += std::format("{}{} {:.2f}", each.empty() ? "" : ", ", name_of(label), score.iou);
  }
  if (each.empty()) return "";
  return std::format("\nOn the network's views\nPixel accuracy: {:.4f}\n", pixels.accuracy()) +
         precision.line("Mean class precision") + iou.line("Mean class IoU") + "Class IoU: " + each + '\n';
}

}  // namespace

std::string scan_line(const EvaluatedScan& scan) {
  if (!scan.refusal.empty()) return std::format("{}: refused. {}\n", scan.name, scan.refusal);
  std::string line = std::format("{}: teeth {:.3f}", scan.name, scan.score.tooth_iou());
  if (scan.score.rugae_iou) line += std::format(", rugae {:.2f}", *scan.score.rugae_iou);
  for (const ToothScore& tooth : scan.score.teeth) {
    line += std::format(", {} {:.2f}", tooth.tooth.fdi(), tooth.iou);
    if (tooth.found_as != tooth.tooth)
      line += tooth.found_as ? std::format(" (as {})", tooth.found_as->fdi()) : " (missed)";
  }
  for (const Tooth tooth : scan.score.invented) line += std::format(", {} invented", tooth.fdi());
  return line + '\n';
}

std::string summary_text(const Evaluation& evaluation) {
  return "\nOn the meshes\n" + mesh_summary(evaluation) + teeth_summary(evaluation) + view_summary(evaluation.pixels);
}

std::string teeth_csv(const Evaluation& evaluation) {
  const auto number = [](std::optional<Tooth> tooth) { return tooth ? tooth_number(*tooth) : ""; };
  std::vector<CsvRow> rows{{"scan", "tooth", "iou", "outline_iou", "found_as", "right", "probability", "second_best"}};
  for (const EvaluatedScan& scan : evaluation.uppers) {
    for (const ToothScore& tooth : scan.score.teeth) {
      rows.push_back({inert_text(scan.name), number(tooth.tooth), std::format("{:.4f}", tooth.iou),
                      std::format("{:.4f}", tooth.outline_iou), number(tooth.found_as),
                      tooth.is_rightly_numbered ? "yes" : "no",
                      tooth.found_as ? std::format("{:.4f}", tooth.confidence.probability) : "",
                      number(tooth.confidence.second_best)});
    }
  }
  return csv_bytes(rows);
}

std::string classes_csv(const PixelScore& pixels) {
  std::vector<CsvRow> rows{{"class", "pixels", "precision", "iou"}};
  for (const auto& [label, score] : pixels.classes())
    rows.push_back({name_of(label), std::to_string(score.pixel_count), std::format("{:.4f}", score.precision),
                    std::format("{:.4f}", score.iou)});
  return csv_bytes(rows);
}

}  // namespace palatrace
