#include "core/dataset/palette.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/io/scan_colours.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// Allows for JPEG textures and for colours that were rounded on export.
constexpr int colour_tolerance = 24;

std::optional<Label> label_named(const std::string& key) {
  const std::string name = lower_case(std::string(trimmed(key)));
  if (name == "gum") return Label::gum;
  if (name == "rugae") return Label::rugae;
  const Label label = label_from_number(parse_number<int>(name).value_or(-1));
  return is_known(label) ? std::optional(label) : std::nullopt;
}

std::optional<Rgb> colour_from(const nlohmann::json& value) {
  Rgb colour{};
  if (value.is_string()) {
    std::string_view digits = trimmed(value.get_ref<const std::string&>());
    if (digits.starts_with('#')) digits.remove_prefix(1);
    if (digits.size() != 6) return std::nullopt;
    for (std::size_t i = 0; i < 3; ++i) {
      const char* first = digits.data() + 2 * i;
      if (std::from_chars(first, first + 2, colour.at(i), 16).ptr != first + 2) return std::nullopt;
    }
    return colour;
  }
  if (!value.is_array() || value.size() != 3) return std::nullopt;
  for (std::size_t i = 0; i < 3; ++i) {
    const double part = value[i].is_number() ? value[i].get<double>() : -1;
    if (part < 0 || part > 255 || part != std::floor(part)) return std::nullopt;
    colour.at(i) = static_cast<std::uint8_t>(part);
  }
  return colour;
}

std::optional<Label> nearest_label(const Palette& palette, const Rgb& colour) {
  std::optional<Label> nearest;
  double least = square(colour_tolerance);
  for (const auto& [label, entry] : palette) {
    const double distance = square(entry[0] - colour[0]) + square(entry[1] - colour[1]) + square(entry[2] - colour[2]);
    if (distance > least) continue;
    least = distance;
    nearest = label;
  }
  return nearest;
}

}  // namespace

Palette read_palette(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) {
    return ReadError(
        std::format(R"({}: {}. A palette reads {{"gum": "#ffffff", "rugae": [0, 255, 0], "11": "#ff0000"}}.)",
                    path_text(path), cause));
  };
  std::set<Label> named;
  const auto check_key = [&](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& key) {
    if (depth != 1 || event != nlohmann::json::parse_event_t::key) return true;
    const auto label = label_named(key.get<std::string>());
    if (!label) throw refuse(key.dump() + " is neither gum, rugae nor an FDI number");
    if (!named.insert(*label).second) throw refuse(key.dump() + " is given twice");
    return true;
  };
  nlohmann::json entries;
  try {
    entries = nlohmann::json::parse(read_file(path), check_key);
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error.what());
  }
  if (!entries.is_object() || entries.empty()) throw refuse("it names no colours");
  Palette palette;
  std::set<Rgb> used;
  for (const auto& [key, value] : entries.items()) {
    const auto colour = colour_from(value);
    if (!colour) throw refuse(std::format("the colour of {} is not understood", key));
    if (!used.insert(*colour).second) throw refuse(std::format("{} shares its colour with another label", key));
    palette[*label_named(key)] = *colour;
  }
  return palette;
}

Labels labels_from_colours(const Scan& scan, const Palette& palette) {
  const ScanColours colours(scan.surface, scan.appearance);
  if (!colours.has_colour())
    throw ReadError(scan.file_name + ": it has no colours for the palette to read. Keep its texture beside it.");
  // Colours blend across a face on a border, so its corners vote too.
  constexpr std::array<std::pair<float, float>, 4> places{
      {{0.33F, 0.33F}, {0.01F, 0.01F}, {0.98F, 0.01F}, {0.01F, 0.98F}}};
  Labels labels(scan.surface.faces.size(), Label::gum);
  std::map<Rgb, std::size_t> unknown_counts;
  std::size_t unknown_count = 0;
  for (Index face = 0; face < labels.size(); ++face) {
    std::array<std::optional<Label>, places.size()> votes;
    std::ranges::transform(places, votes.begin(), [&](const auto& place) {
      const auto label = nearest_label(palette, colours.at(face, place.first, place.second));
      return label || palette.contains(Label::gum) ? label : Label::gum;
    });
    const auto support = [&](const auto& vote) { return vote ? std::ranges::count(votes, vote) : 0; };
    if (const auto label = *std::ranges::max_element(votes, {}, support)) {
      labels[face] = *label;
    } else {
      ++unknown_counts[colours.at(face, places[0].first, places[0].second)];
      ++unknown_count;
    }
  }
  if (200 * unknown_count > labels.size()) {
    const Rgb colour =
        std::ranges::max_element(unknown_counts, {}, [](const auto& entry) { return entry.second; })->first;
    throw ReadError(std::format("{}: the palette lacks its colour #{:02x}{:02x}{:02x}. Add that colour's label.",
                                scan.file_name, colour[0], colour[1], colour[2]));
  }
  return labels;
}

}  // namespace palatrace
