#pragma once

#include "ui/presentation/wording.hpp"

namespace palatrace {

/// "Pre", "Post" or "Scan 3".
QString scan_name(const Case& patient_case, std::size_t scan);

/// "Pre: merged 15 into 14".
QString edit_text(const Case& patient_case, const EditTitle& title, Numbering numbering);

/// The edits in force, in their order. A run of equal ones is given once, with its count.
QStringList history_sentences(const Case& patient_case, Numbering numbering);

}  // namespace palatrace
