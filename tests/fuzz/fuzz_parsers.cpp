// Feeds seeded mutations of valid files to the parsers that we wrote. Run it from the `sanitize` preset:
//   fuzz_parsers ROUNDS [SEED]

#include <functional>
#include <iostream>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/case/dates.hpp"
#include "core/io/csv.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/io/ply_reader.hpp"

namespace palatrace {
namespace {

void require(bool condition) {
  if (!condition) throw std::logic_error("A parser accepted a file and gave an unsound result.");
}

void fuzz_ply(const std::string& bytes) {
  const Scan scan = parse_scan("fuzz.ply", {bytes, {{"t.png", "image"}}});
  const std::size_t face_count = scan.surface.faces.size();
  for (const Face& face : scan.surface.faces) require(std::ranges::max(face) < scan.surface.vertices_mm.size());
  for (const Vec3& vertex : scan.surface.vertices_mm) require(vertex.allFinite());
  for (const std::size_t size :
       {scan.labels.size(), scan.appearance.face_colours.size(), scan.appearance.texture_points.size()})
    require(size == 0 || size == face_count);
  require(parse_ply(ply_bytes(labelled_original(scan, Labels(face_count)))).face_labels.size() == face_count);
}

void fuzz_csv(const std::string& bytes) { require(!parse_csv(bytes, ';').empty()); }

void fuzz_date(const std::string& bytes) {
  const auto date = parse_date(bytes);
  require(parse_date(date_text(date)) == date);
}

std::string mutated(std::string bytes, Random& random) {
  static const std::vector<std::string> words{"0",
                                              "1",
                                              "2",
                                              "-1",
                                              "255",
                                              "4294967295",
                                              "1e300",
                                              "nan",
                                              "inf",
                                              " ",
                                              "\n",
                                              "\"",
                                              ",",
                                              "list uchar ",
                                              "double ",
                                              "element face 1\n",
                                              "element vertex 3\n",
                                              "property uchar label\n",
                                              "\xFF\xFF\xFF\x7F"};
  for (std::size_t edits = 1 + random.index(3); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random.index(bytes.size());
    switch (random.index(5)) {
      case 0:
        bytes[at] = static_cast<char>(random.index(256));
        break;
      case 1:
        bytes[at] = static_cast<char>('0' + random.index(10));
        break;
      case 2:
        bytes.erase(at, random.index(30));
        break;
      case 3:
        bytes.replace(at, random.index(3), words[random.index(words.size())]);
        break;
      default:
        bytes.insert(at, bytes.substr(random.index(bytes.size()), random.index(40)));
    }
  }
  return bytes;
}

int fuzz(int rounds, std::uint64_t seed) {
  const std::string text_ply =
      "ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 5\nproperty float x\nproperty float "
      "y\nproperty float z\nproperty uchar label\nproperty float s\nproperty float t\nelement face 3\nproperty list "
      "uchar int vertex_indices\nproperty list uchar float texcoord\nproperty uchar red\nproperty uchar "
      "green\nproperty uchar blue\nend_header\n0 0 0 0 0 0\n40 0 0 1 1 0\n40 40 0 11 1 1\n0 40 0 11 0 1\n9 9 30 0 0 "
      "0\n4 0 1 2 3 0 1 2 3\n3 0 1 4 6 0 0 1 0 1 1 4 5 6\n3 2 1 4 0 7 8 9\n";
  const std::vector<std::pair<std::function<void(const std::string&)>, std::string>> targets{
      {fuzz_ply, text_ply},
      {fuzz_ply, ply_bytes(parse_ply(text_ply))},
      {fuzz_csv, "\xEF\xBB\xBFtitle\r\ncase;pre\n\"a \"\"b\"\"\n\";\xC2\xA0x\n"},
      {fuzz_date, "2024-03-05T10:30"},
      {fuzz_date, "5 March 2024"}};
  Random random(seed);
  for (const auto& [target, sample] : targets) {
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
      try {
        target(mutated(sample, random));
        ++accepted;
      } catch (const Error& refusal) {
        require(refusal.exit_code() != ExitCode::failure);
      }
    }
    std::cout << accepted << " of " << rounds << " accepted\n";
    if (accepted == 0) return 1;
  }
  return 0;
}

}  // namespace
}  // namespace palatrace

int main(int argc, char** argv) {
  return palatrace::fuzz(argc > 1 ? std::stoi(argv[1]) : 100'000, argc > 2 ? std::stoull(argv[2]) : 1);
}
