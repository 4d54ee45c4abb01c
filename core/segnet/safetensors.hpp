#pragma once

#include <filesystem>

#include "core/segnet/segnet.hpp"

namespace palatrace {

/// Named tensors and text in the safetensors layout, which holds no code.
struct TensorFile {
  Tensors tensors;  ///< In single precision.
  std::map<std::string, std::string> metadata;
};

std::string tensor_file_bytes(const TensorFile& file, at::ScalarType stored_as);

/// Throws ReadError.
TensorFile read_tensors(const std::filesystem::path& path);

TensorFile to_file(const SegNet& network);

/// Throws ReadError unless the file holds a whole network for the task.
SegNet network_from(const TensorFile& file, Task task, const std::filesystem::path& path);

SegNet read_network(const std::filesystem::path& model_folder, Task task);

}  // namespace palatrace
