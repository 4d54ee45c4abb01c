#pragma once

#include "core/case/case.hpp"
#include "core/editing/draft.hpp"

namespace palatrace {

// Each of these that changes a case drops its comparison and its approval, so that no stale number can be exported.

/// Of a scan that has labels.
Draft draft_of(const Timepoint& timepoint);
void set_draft(Timepoint& timepoint, Draft draft);

/// Makes `edited`, a changed copy of `current`, the case, and lists the difference as one step of its history.
/// Says whether there was any.
bool commit_edit(Case& current, Case edited, EditTitle title);
/// The same for an edit of the one scan that `title` names.
bool commit_draft(Case& current, Draft draft, EditTitle title);

/// These say whether there was a step to take.
bool undo(Case& patient_case);
bool redo(Case& patient_case);

}  // namespace palatrace
