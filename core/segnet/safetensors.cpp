#include "core/segnet/safetensors.hpp"

#include <ATen/Functions.h>

#include <cstring>
#include <format>

#include "core/base/error.hpp"
#include "core/io/files.hpp"

namespace palatrace {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view format_name = "palatrace-segnet-1";

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view cause) {
  throw ReadError(std::format(
      "{}: not a usable Palatrace model: {}. Install Palatrace again, or choose a model made by 'palatrace train'.",
      path_text(path), cause));
}

at::Tensor decode(const nlohmann::json& entry, std::string_view data) {
  const std::string type = entry.at("dtype");
  if (type != "F16" && type != "F32") throw std::runtime_error("a tensor has the type " + type);
  const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
  const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
  double byte_count = type == "F16" ? 2 : 4;
  for (const std::int64_t length : shape) byte_count *= static_cast<double>(length);
  if (begin > end || end > data.size() || byte_count != static_cast<double>(end - begin))
    throw std::runtime_error("it is cut short");
  const at::Tensor tensor = at::empty(shape, type == "F16" ? at::kHalf : at::kFloat);
  std::memcpy(tensor.data_ptr(), data.data() + begin, end - begin);
  return tensor.to(at::kFloat);
}

}  // namespace

std::string tensor_file_bytes(const TensorFile& file, at::ScalarType stored_as) {
  nlohmann::json header{{"__metadata__", file.metadata}};
  std::string data;
  for (const auto& [name, tensor] : file.tensors) {
    const at::Tensor stored = tensor.detach().to(at::kCPU, stored_as).contiguous();
    header[name] = {{"dtype", stored_as == at::kHalf ? "F16" : "F32"},
                    {"shape", stored.sizes().vec()},
                    {"data_offsets", {data.size(), data.size() + stored.nbytes()}}};
    data.append(static_cast<const char*>(stored.data_ptr()), stored.nbytes());
  }
  const std::string text = header.dump();
  const auto length = std::bit_cast<std::array<char, 8>>(std::uint64_t{text.size()});
  return std::string(length.begin(), length.end()) + text + data;
}

TensorFile read_tensors(const std::filesystem::path& path) {
  const std::string content = read_file(path);
  const std::string_view bytes = content;
  std::uint64_t header_size = 0;
  if (bytes.size() >= 8) std::memcpy(&header_size, bytes.data(), 8);
  if (header_size == 0 || header_size > bytes.size() - 8) refuse(path, "it is no safetensors file");
  try {
    TensorFile file;
    const nlohmann::json header = nlohmann::json::parse(bytes.substr(8, header_size));
    for (const auto& [name, entry] : header.items()) {
      if (name == "__metadata__")
        entry.get_to(file.metadata);
      else
        file.tensors[name] = decode(entry, bytes.substr(8 + header_size));
    }
    return file;
  } catch (const std::runtime_error& error) {
    refuse(path, error.what());
  } catch (const std::exception&) {
    refuse(path, "its header is damaged");
  }
}

TensorFile to_file(const SegNet& network) {
  return {network.tensors, {{"format", std::string(format_name)}, {"shape", nlohmann::json(network.shape).dump()}}};
}

SegNet network_from(const TensorFile& file, Task task, const std::filesystem::path& path) {
  if (!file.metadata.contains("format") || file.metadata.at("format") != format_name)
    refuse(path, "it holds another kind of network");
  NetworkShape shape;
  try {
    nlohmann::json::parse(file.metadata.at("shape")).get_to(shape);
  } catch (const std::exception&) {
    refuse(path, "its description is damaged");
  }
  if (shape.task != task) refuse(path, "it was trained for another task");
  if (!shape.is_valid()) refuse(path, "its widths are out of range");

  SegNet network = SegNet::blank(shape);
  for (auto& [name, tensor] : network.tensors) {
    const auto stored = file.tensors.find(name);
    if (stored == file.tensors.end() || stored->second.sizes() != tensor.sizes() ||
        !std::isfinite(stored->second.sum().item<float>())) {
      refuse(path, name + " is missing or damaged");
    }
    tensor.copy_(stored->second);
  }
  return network;
}

SegNet read_network(const std::filesystem::path& model_folder, Task task) {
  const std::filesystem::path path = model_folder / weights_file_name(task);
  return network_from(read_tensors(path), task, path);
}

}  // namespace palatrace
