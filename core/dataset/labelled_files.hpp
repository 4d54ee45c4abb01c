#pragma once

#include "core/dataset/palette.hpp"

namespace palatrace {

struct LabelledFile {
  std::filesystem::path mesh;
  std::filesystem::path vertex_labels;  ///< Teeth3DS's JSON. Empty when the labels are in the mesh.
  std::string patient;
};

/// Labelled scans, as a user names them.
struct Dataset {
  std::vector<LabelledFile> files;
  Palette palette;                   ///< Unless it is empty, the scans' colours are their labels.
  std::size_t unlabelled_count = 0;  ///< Meshes in the folders that can hold no labels, and were passed over.

  /// Throws ReadError, also for a scan with no labelled tooth.
  [[nodiscard]] Scan read(const LabelledFile& file) const;
};

/// Takes files as they are, and looks through folders and their subfolders. `palette` may be empty. Throws ReadError.
Dataset find_labelled_files(std::span<const std::filesystem::path> places, const std::filesystem::path& palette = {});

/// The file's name without dates and without words such as "upper" and "post". If none is left, its folder's.
std::string patient_of(const std::filesystem::path& scan);

}  // namespace palatrace
