#pragma once

#include <nlohmann/json.hpp>

#include "core/case/case.hpp"
#include "core/case/wording.hpp"

// How results are written in a case file. The names of the fields are part of the format: every release must read
// them, so a field that is renamed keeps its old name here, and a new one takes its default in an old case.

template <>
struct nlohmann::adl_serializer<palatrace::Vec3> {
  static void to_json(json& out, const palatrace::Vec3& point) { out = {point.x(), point.y(), point.z()}; }
  static void from_json(const json& in, palatrace::Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) point[axis] = in.at(axis);
  }
};

/// Column by column.
template <>
struct nlohmann::adl_serializer<palatrace::Mat3> {
  static void to_json(json& out, const palatrace::Mat3& matrix) {
    for (int cell = 0; cell < 9; ++cell) out.push_back(matrix(cell));
  }
  static void from_json(const json& in, palatrace::Mat3& matrix) {
    for (int cell = 0; cell < 9; ++cell) matrix(cell) = in.at(cell);
  }
};

/// The upper three rows, row by row.
template <>
struct nlohmann::adl_serializer<palatrace::Pose> {
  static void to_json(json& out, const palatrace::Pose& pose) {
    for (int cell = 0; cell < 12; ++cell) out.push_back(pose(cell / 4, cell % 4));
  }
  static void from_json(const json& in, palatrace::Pose& pose) {
    pose.setIdentity();
    for (int cell = 0; cell < 12; ++cell) pose(cell / 4, cell % 4) = in.at(cell);
  }
};

template <>
struct nlohmann::adl_serializer<palatrace::Tooth> {
  static void to_json(json& out, palatrace::Tooth tooth) { out = tooth.fdi(); }
  static palatrace::Tooth from_json(const json& in) { return palatrace::fdi_tooth(in.get<int>()); }
};

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& out, const std::optional<Value>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<Value>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
  }
};

namespace palatrace {

/// Choices are written as their keys, so that reordering an enumeration cannot change an old case.
template <typename Choice>
Choice choice_from_key(const nlohmann::json& in, std::initializer_list<Choice> choices) {
  for (const Choice choice : choices) {
    if (term(choice).key == in.get<std::string>()) return choice;
  }
  throw std::invalid_argument("an unknown choice");
}

inline void to_json(nlohmann::json& out, ToothStatus status) { out = term(status).key; }
inline void to_json(nlohmann::json& out, Verdict verdict) { out = term(verdict).key; }
inline void to_json(nlohmann::json& out, Reference reference) { out = term(reference).key; }

inline void from_json(const nlohmann::json& in, ToothStatus& status) {
  using enum ToothStatus;
  status = choice_from_key(in, {measured, doubtful, only_pre, only_post, not_matched});
}
inline void from_json(const nlohmann::json& in, Verdict& verdict) {
  verdict = choice_from_key(in, {Verdict::good, Verdict::caution, Verdict::unreliable});
}
inline void from_json(const nlohmann::json& in, Reference& reference) {
  reference = choice_from_key(in, {Reference::palate, Reference::whole_rugae, Reference::painted, Reference::teeth});
}

// The structured binding stops the build when a type gains a field that is not stored.
#define PALATRACE_STORED(Type, ...)                                  \
  NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Type, __VA_ARGS__) \
  inline void require_every_field(const Type& value) { [[maybe_unused]] const auto& [__VA_ARGS__] = value; }

PALATRACE_STORED(NumberConfidence, probability, second_best)
PALATRACE_STORED(ToothAxes, mesial, buccal, occlusal)
PALATRACE_STORED(Crown, centre_mm, area_mm2, arch_axes, crown_axes, tip_mm, mesial_contact_mm, distal_contact_mm)
PALATRACE_STORED(Arch, jaw_from_scan, crowns)
PALATRACE_STORED(CrownFrame, axes, tip_mm, mesial_contact_mm, distal_contact_mm)
PALATRACE_STORED(JawLandmarks, occlusal_mm, raphe_mm)
PALATRACE_STORED(UserFrames, jaw, crowns)
PALATRACE_STORED(ToothNotes, frames, missing, checked)
PALATRACE_STORED(HandMatch, is_crown, scans, faces)
PALATRACE_STORED(ComparisonSettings, reference, painted_faces, reference_teeth, accept_doubtful)
PALATRACE_STORED(Superimposition, pre_from_post, verdict, findings, region_faces, region_area_mm2, residual_mm,
                 palate_split_mm)
PALATRACE_STORED(ToothMotion, after_from_before, uncertainty_mm, uncertainty_deg, residual_mm, overlap)
PALATRACE_STORED(ToothResult, status, reason, motion)
PALATRACE_STORED(Comparison, superimposition, teeth, pre_arch, post_arch, pre_renumbering, post_renumbering)

}  // namespace palatrace
