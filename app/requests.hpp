#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/anatomy/tooth.hpp"
#include "core/base/installation.hpp"
#include "core/case/dates.hpp"
#include "core/movement/comparison.hpp"
#include "core/network/device.hpp"

namespace palatrace {

// What the user asked of each command. Each function reports failure by throwing an Error. An empty path is not asked
// for.

struct ModelOptions {
  Device device = Device::automatic;
  std::filesystem::path folder = shipped_model_folder();
};

struct AnalysisOptions {
  ModelOptions model;
  bool use_labels = false;
  std::optional<Reference> reference;
  std::filesystem::path region;
  std::string relative_to;
  bool accept_doubtful = false;
  DateOrder date_order = DateOrder::unknown;
};

struct ResultOptions {
  std::filesystem::path json;
  std::filesystem::path csv;
  std::filesystem::path pdf;
  std::optional<Numbering> numbering;  ///< Without one, the PDF follows the window's preferences.

  [[nodiscard]] Numbering table_numbering() const { return numbering.value_or(Numbering::fdi); }
};

struct WindowRequest {
  std::vector<std::filesystem::path> files;
  bool demo = false;
  ModelOptions model;
};
/// Returns the exit code.
int open_window(const WindowRequest& request);

void write_demo(const std::filesystem::path& folder);

struct SegmentRequest {
  std::filesystem::path scan;
  std::filesystem::path output;
  ModelOptions model;
};
void run_segment(const SegmentRequest& request);

struct CompareRequest {
  std::filesystem::path pre;
  std::filesystem::path post;
  AnalysisOptions analysis;
  ResultOptions results;
  std::filesystem::path save;
  bool replace_case = false;
  std::string patient_name;
  std::string patient_id;
  std::string pre_date;
  std::string post_date;
};
void run_compare(const CompareRequest& request);

void run_report(const std::filesystem::path& case_file, const ResultOptions& results);
void run_export(const std::filesystem::path& case_file, const std::filesystem::path& folder);
void run_deidentify(const std::filesystem::path& case_file, const std::filesystem::path& copy);

struct BatchRequest {
  std::filesystem::path list;
  std::filesystem::path folder;
  AnalysisOptions analysis;
  Numbering numbering = Numbering::fdi;
  bool pdf = false;
  std::string shard = "1/1";
};
void run_batch(const BatchRequest& request);

}  // namespace palatrace
