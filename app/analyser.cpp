#include "app/analyser.hpp"

#include <format>
#include <iostream>

#include "core/case/wording.hpp"
#include "core/io/region.hpp"
#include "core/io/text.hpp"

namespace palatrace {

Analyser::Analyser(const AnalysisOptions& options, Numbering numbering) : options_(options) {
  std::string numbers = options.relative_to;
  std::ranges::replace_if(numbers, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  for (std::string_view rest = numbers; !trimmed(rest).empty();) {
    const std::string_view number = take_word(rest);
    const auto tooth = parse_tooth(number, numbering);
    if (!tooth) {
      throw UsageError(std::format("--relative-to: \"{}\" is no upper tooth in {} numbers. The first molars are {},{}.",
                                   number, term(numbering).words, tooth_number(fdi_tooth(16), numbering),
                                   tooth_number(fdi_tooth(26), numbering)));
    }
    settings_.reference_teeth.insert(*tooth);
  }
  settings_.reference = options.reference.value_or(!options.relative_to.empty() ? Reference::teeth
                                                   : !options.region.empty()    ? Reference::painted
                                                                                : Reference::palate);
  if ((settings_.reference == Reference::painted) == options.region.empty())
    throw UsageError("--reference painted and --region FILE go together. Give both, or neither.");
  if (settings_.reference == Reference::teeth && settings_.reference_teeth.empty())
    throw UsageError("--relative-to: name at least one tooth.");
  settings_.accept_doubtful = options.accept_doubtful;
}

void Analyser::start_loading_model() {
  if (!options_.use_labels && !segmenter_)
    segmenter_ = Segmenter::in_background(options_.model.folder, options_.model.device);
}

void Analyser::load_model() {
  start_loading_model();
  if (segmenter_) segmenter_->wait_until_loaded();
}

void Analyser::segment(Case& patient_case) {
  start_loading_model();
  segment_scans(patient_case, segmenter_.value());
  const std::string notice = segmenter_->device_notice();
  if (!notice.empty() && !has_named_fallback_.test_and_set()) std::println(std::cerr, "{}", notice);
}

void Analyser::analyse(Case& patient_case) {
  patient_case.settings = settings_;
  if (!options_.region.empty())
    patient_case.settings.painted_faces = read_region(options_.region, *patient_case.pre().scan);
  if (options_.use_labels) {
    use_file_labels(patient_case);
  } else {
    segment(patient_case);
  }
  compare_timepoints(patient_case);
}

bool Analyser::matches(const Case& patient_case) const {
  const ComparisonSettings& saved = patient_case.settings;
  // A region painted in the window corrects the palate's, and is no other choice.
  const Reference reference = saved.reference == Reference::painted ? Reference::palate : saved.reference;
  return patient_case.model_version.empty() == options_.use_labels && reference == settings_.reference &&
         (reference != Reference::teeth || saved.reference_teeth == settings_.reference_teeth);
}

void print_notices(const Case& patient_case) {
  for (const Timepoint& timepoint : patient_case.timepoints) {
    for (const std::string& notice : timepoint.scan->notices)
      std::println(std::cerr, "{}: {}", timepoint.scan->file_name, notice);
  }
}

}  // namespace palatrace
