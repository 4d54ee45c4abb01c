#include "core/simulation/generated_arch.hpp"

#include "core/mesh/adjacency.hpp"
#include "core/mesh/isosurface.hpp"
#include "core/simulation/mouth/mucosa.hpp"

namespace palatrace {
namespace {

/// A scanner cannot see into a narrow gap, and rounds it over.
double rounded_min(double first, double second, double rounding) {
  const double closeness = std::max(0.0, 1 - std::abs(first - second) / rounding);
  return std::min(first, second) - square(closeness) * rounding / 4;
}

class Mouth {
 public:
  Mouth(const MouthOptions& options, Random random)
      : mucosa_(random), gum_({Vec3(-44, -58, -24), Vec3(44, 11, 11)}, options.edge_mm) {
    const Vec3 jaw_stretch(random.uniform(0.96, 1.05), random.uniform(0.96, 1.05), 1);
    for (const Tooth tooth : all_teeth()) {
      if (tooth.is_primary()) continue;
      crowns_.emplace_back(tooth, jaw_stretch, random);
      if (tooth.position() == 8) crowns_.back().remove();  // Its ridge is the tuberosity.
    }
    const std::vector<ModelCrown> undisturbed = crowns_;
    for (ModelCrown& crown : crowns_) {
      if (options.moved.contains(crown.tooth())) crown.move(options.moved.at(crown.tooth()));
      if (options.missing.contains(crown.tooth())) crown.remove();
    }
    sample_mucosa(undisturbed, !options.moved.empty() || !options.missing.empty());
    fill_gum_field();
  }

  [[nodiscard]] LabelledMesh surface() const {
    LabelledMesh whole{isosurface(field_with_crowns()), {}};
    for (std::size_t face = 0; face < whole.mesh.faces.size(); ++face)
      whole.labels.push_back(label_at(whole.mesh.centre_mm(face)));
    const LabelledMesh trimmed = filtered(whole, [&](Index face) {
      const Vec3 centre_mm = whole.mesh.centre_mm(face);
      return is_tooth(whole.labels[face]) || mucosa_.is_scanned(centre_mm, place_under(centre_mm));
    });
    const auto pieces = connected_regions(face_neighbours(trimmed.mesh), [](Index, Index) { return true; });
    std::vector<char> in_main_piece(trimmed.labels.size(), 0);
    for (const Index face : *std::ranges::max_element(pieces, {}, &std::vector<Index>::size)) in_main_piece[face] = 1;
    return filtered(trimmed, [&](Index face) { return in_main_piece[face] != 0; });
  }

 private:
  void sample_mucosa(std::span<const ModelCrown> undisturbed, bool is_disturbed) {
    for (int x = 0; x < gum_.size.x(); ++x) {
      for (int y = 0; y < gum_.size.y(); ++y) {
        const Vec3 point_mm = gum_.point_mm({x, y, 0});
        Mucosa::Place place = mucosa_.at(point_mm.x(), point_mm.y(), undisturbed);
        const double following = std::max(place.outerness, smooth_step(place.from_margins_mm, 8, 1.5));
        if (is_disturbed && following > 0)
          place.height_mm =
              std::lerp(place.height_mm, mucosa_.at(point_mm.x(), point_mm.y(), crowns_).height_mm, following);
        places_.push_back(place);
      }
    }
  }

  void fill_gum_field() {
    for (int x = 0; x < gum_.size.x(); ++x) {
      for (int y = 0; y < gum_.size.y(); ++y) {
        const double rise_mm = std::hypot(place(x + 1, y).height_mm - place(x - 1, y).height_mm,
                                          place(x, y + 1).height_mm - place(x, y - 1).height_mm);
        const double flatness = 1 / std::hypot(1, rise_mm / (2 * gum_.spacing_mm));
        const double lowest_mm = gum_.origin_mm.z() - place(x, y).height_mm;
        float* column = &gum_.values[gum_.index({x, y, 0})];
        for (int z = 0; z < gum_.size.z(); ++z)
          column[z] = static_cast<float>((lowest_mm + z * gum_.spacing_mm) * flatness);
      }
    }
  }

  [[nodiscard]] VoxelGrid field_with_crowns() const {
    VoxelGrid field = gum_;
    for (const ModelCrown& crown : crowns_) {
      if (!crown.is_present()) continue;
      const Eigen::Vector3i first = field.node_below(crown.origin_mm().array() - ModelCrown::reach_mm);
      const Eigen::Vector3i last = field.node_below(crown.origin_mm().array() + ModelCrown::reach_mm);
      for (int x = first.x(); x <= last.x(); ++x) {
        for (int y = first.y(); y <= last.y(); ++y) {
          for (int z = first.z(); z <= last.z(); ++z) {
            float& value = field.values[field.index({x, y, z})];
            const Vec3 point_mm = field.point_mm({x, y, z});
            if (value < -2 * field.spacing_mm || (point_mm - crown.origin_mm()).norm() > ModelCrown::reach_mm) continue;
            value = static_cast<float>(rounded_min(value, crown.outside_mm(point_mm), 0.25));
          }
        }
      }
    }
    return field;
  }

  [[nodiscard]] Label label_at(const Vec3& point_mm) const {
    Label label = mucosa_.in_rugae_patch(point_mm.y(), place_under(point_mm)) ? Label::rugae : Label::gum;
    double nearest_mm = std::max(0.0, gum_.interpolate(point_mm));
    for (const ModelCrown& crown : crowns_) {
      if (!crown.is_present() || (point_mm - crown.origin_mm()).norm() > ModelCrown::reach_mm) continue;
      if (const double outside_mm = crown.outside_mm(point_mm); outside_mm < nearest_mm) {
        nearest_mm = outside_mm;
        label = label_of(crown.tooth());
      }
    }
    return label;
  }

  [[nodiscard]] const Mucosa::Place& place(int x, int y) const {
    return places_[std::clamp(x, 0, gum_.size.x() - 1) * gum_.size.y() + std::clamp(y, 0, gum_.size.y() - 1)];
  }
  [[nodiscard]] const Mucosa::Place& place_under(const Vec3& point_mm) const {
    const Eigen::Vector3i node = gum_.node_below(point_mm.array() + gum_.spacing_mm / 2);
    return place(node.x(), node.y());
  }

  Mucosa mucosa_;
  std::vector<ModelCrown> crowns_;
  VoxelGrid gum_;                      ///< The distance from the mucosa alone.
  std::vector<Mucosa::Place> places_;  ///< One for each of its columns.
};

}  // namespace

LabelledMesh generate_arch(const MouthOptions& options) { return Mouth(options, Random(options.seed)).surface(); }

}  // namespace palatrace
