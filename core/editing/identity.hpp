#pragma once

#include "core/editing/draft.hpp"

namespace palatrace {

// A number that one of these gives is the user's, which the model never changes.

/// What is noted of a tooth follows it to its new number.
void renumber_teeth(Draft& draft, const Renumbering& renumbering);

/// A crown that had the number takes the tooth's old one.
void give_number(Draft& draft, Tooth tooth, Tooth number);

enum class Along { mesial, distal };

/// The next number along the arch, across the midline if need be. Empty past the third molar.
std::optional<Tooth> next_tooth(Tooth tooth, Along direction);

/// Renumbers a tooth and all behind it by one. Gives the changes.
Renumbering shift_quadrant(Draft& draft, Tooth first, Along direction);

/// From primary to permanent, or back. Gives the new number.
Tooth switch_dentition(Draft& draft, Tooth tooth);

void merge_crowns(Draft& draft, Tooth kept, Tooth absorbed);
void delete_crown(Draft& draft, Tooth tooth);
/// The crown loses its number, and takes no part in any fit.
void mark_supernumerary(Draft& draft, Tooth tooth);
/// Also deletes a crown of that number.
void mark_missing(Draft& draft, Tooth tooth);
/// The user has looked at the tooth, and its number is right.
void confirm_tooth(Draft& draft, Tooth tooth);

}  // namespace palatrace
