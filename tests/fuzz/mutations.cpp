// A quick, repeatable stand-in for `.ci/fuzz` that any compiler builds: it tries seeded mutations of each seed file.
//   fuzz_parsers SEED_FOLDER ROUNDS

#include <iostream>

#include "core/base/random.hpp"
#include "core/io/files.hpp"
#include "tests/fuzz/targets.hpp"

namespace palatrace {
namespace {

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

/// Fails too when a seed is refused, or all of its mutations are, since it then reaches little of its parser.
bool survives(const std::filesystem::path& seed_file, int rounds) {
  const std::string seed = read_file(seed_file);
  Random random(1);
  int accepted = 0;
  for (int round = 0; round < rounds; ++round) accepted += try_input(mutated(seed, random)) ? 1 : 0;
  std::cout << path_text(seed_file.filename()) << ": " << accepted << " of " << rounds << " accepted\n";
  return try_input(seed) && accepted > 0;
}

}  // namespace
}  // namespace palatrace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  int failures = 0;
  for (const auto& seed : std::filesystem::directory_iterator(argv[1]))
    failures += palatrace::survives(seed.path(), std::stoi(argv[2])) ? 0 : 1;
  return failures == 0 ? 0 : 1;
}
