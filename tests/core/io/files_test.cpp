#include "core/io/files.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(OutputFiles, AppearTogetherOrNotAtAll) {
  const ScratchFolder folder;
  folder.write("old.csv", "old");
  const auto write_both = [&](std::string_view second) {
    OutputFiles files;
    files.add(folder / "old.csv", "new");
    files.add(folder / second, "new");
    files.commit();
  };
  EXPECT_THAT(message_of<Error>([&] { write_both("missing/a.json"); }), HasSubstr("a.json: cannot be written"));
  EXPECT_EQ(read_file(folder / "old.csv"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("old.csv"));
  write_both("a.json");
  EXPECT_EQ(read_file(folder / "old.csv"), "new");
  EXPECT_THAT(folder.names(), ElementsAre("a.json", "old.csv"));
}

#ifdef __linux__
TEST(OutputFiles, LeaveNothingWhenKilledBeforeTheyAppear) {
  const ScratchFolder folder;
  folder.write("old.csv", "old");
  const auto write_and_die = [&] {
    OutputFiles files;
    files.add(folder / "old.csv", "patient");
    files.add(folder / "new.csv", "patient");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_and_die(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_THAT(folder.names(), ElementsAre("old.csv"));
  EXPECT_EQ(read_file(folder / "old.csv"), "old");
}
#endif

TEST(OutputFiles, KeepThePermissionsOfWhatTheyReplace) {
  using std::filesystem::perms;
  const ScratchFolder folder;
  const auto path = folder.write("private.csv", "old");
  permissions(path, perms::owner_read | perms::owner_write);
  write_file(path, "new");
  EXPECT_EQ(status(path).permissions(), perms::owner_read | perms::owner_write);
}

}  // namespace
}  // namespace palatrace
