#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/case/storage/part_store.hpp"

namespace palatrace {

/// The edits, each as a part, and the hand matches that they made.
void store_history(const Case& patient_case, nlohmann::json& record, Parts& parts);

/// Into a case that has its scans. Throws where an edit does not fit them.
void load_history(const nlohmann::json& record, const Parts& parts, Case& loaded);

}  // namespace palatrace
