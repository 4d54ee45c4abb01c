#include "app/window.hpp"

#include "app/requests.hpp"

#ifdef PALATRACE_WINDOW
#include "ui/application.hpp"
#include "ui/report/pdf_report.hpp"
#endif

namespace palatrace {

#ifdef PALATRACE_WINDOW

int open_window(const WindowRequest& request) {
  return run_window({request.files, request.demo, request.model.device, request.model.folder});
}

std::string report_bytes(const Case& patient_case, std::optional<Numbering> numbering) {
  ReportOptions options = stored_report_options();
  options.numbering = numbering.value_or(options.numbering);
  return pdf_report(patient_case, options);
}

#else

int open_window(const WindowRequest& /*request*/) {
  throw Error("This build has no window. Use a command such as \"compare\" (see --help), or the full build.");
}

std::string report_bytes(const Case& /*patient_case*/, std::optional<Numbering> /*numbering*/) {
  throw Error("This build cannot write a PDF. Use --json or --csv, or the full build.");
}

#endif

}  // namespace palatrace
