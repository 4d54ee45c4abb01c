#include "core/case/case_file.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/base/random.hpp"
#include "core/case/dates.hpp"
#include "core/case/deidentify.hpp"
#include "core/case/exports.hpp"
#include "core/case/storage/database.hpp"
#include "core/io/files.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Three one-triangle scans, with something in every field. `version-1.palatrace` was saved from this.
Case tiny_case() {
  const std::string ply =
      "ply\nformat ascii 1.0\ncomment SECRET scanner\ncomment TextureFile SECRET.png\nelement vertex 3\nproperty float "
      "x\nproperty float y\nproperty float z\nproperty float s\nproperty float t\nelement face 1\nproperty list uchar "
      "int vertex_indices\nend_header\n0 0 0 0 0\n40 0 0 1 0\n0 40 0 0 1\n3 0 1 2\n";
  const auto scan = std::make_shared<const Scan>(parse_scan("SECRET.ply", {ply, {{"secret.png", "SECRET image"}}}));
  const Tooth canine = fdi_tooth(13);
  const auto segmentation =
      std::make_shared<const Segmentation>(Segmentation{{label_of(canine)}, {{canine, {0.75, fdi_tooth(53)}}}});
  const ToothAxes axes{Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()};
  Comparison comparison{
      .superimposition = {Pose(Eigen::Translation3d(1, 2, 3)), Verdict::caution, {"A finding."}, {0}, 800, 0.05, 1.5}};
  comparison.teeth[canine] = {
      ToothStatus::doubtful, "A reason.",
      ToothMotion{Pose(Eigen::Translation3d(0.5, -1.25, 2)), 0.6, std::numeric_limits<double>::infinity(), 0.02, 0.9}};
  comparison.teeth[fdi_tooth(14)].status = ToothStatus::only_pre;
  comparison.pre_arch.crowns[canine] = {{1, 2, 3}, 120, axes, axes, {1, 2, 7}, {4, 2, 3}, {-2, 2, 3}};
  comparison.post_renumbering.emplace(fdi_tooth(14), fdi_tooth(15));
  return {"SECRET Ñame'); --",
          "SECRET-7",
          true,
          {{scan, 2021y / 3 / 4, segmentation}, {scan, std::nullopt, nullptr}, {scan, 2022y / 3 / 5, segmentation}},
          0,
          2,
          {Reference::teeth, {0}, {canine}, true},
          std::make_shared<const Comparison>(comparison),
          "model",
          "SECRET note",
          Approval{"SECRET approver", std::chrono::sys_seconds(1'700'000'000s)}};
}

void expect_tiny_case(const Case& opened) {
  const Case expected = tiny_case();
  EXPECT_EQ(movement_csv(opened), movement_csv(expected));
  EXPECT_THAT(movement_csv(opened), HasSubstr("doubtful,0.500,-1.250,2.000,0.000,0.000,0.000,0.600,inf"));
  ASSERT_EQ(opened.timepoints.size(), 3U);
  EXPECT_EQ(opened.timepoints[1].segmentation, nullptr);
  const Scan& scan = *opened.post().scan;
  EXPECT_EQ(scan.source.bytes, expected.post().scan->source.bytes);
  EXPECT_EQ(scan.source.companions, expected.post().scan->source.companions);
  EXPECT_EQ(scan.surface.vertices_mm, expected.post().scan->surface.vertices_mm);
  EXPECT_EQ(scan.appearance.textures.at(0).bytes, "SECRET image");
  EXPECT_EQ(scan.appearance.texture_points.at(0)[1], (TexturePoint{1, 0}));
  EXPECT_THAT(opened.post().segmentation->labels, ElementsAre(Label{13}));
  EXPECT_EQ(opened.post().segmentation->confidence.at(fdi_tooth(13)).second_best, fdi_tooth(53));
  EXPECT_EQ(opened.comparison->superimposition.pre_from_post.translation(), Vec3(1, 2, 3));
  EXPECT_EQ(opened.comparison->post_renumbering, expected.comparison->post_renumbering);
  EXPECT_THAT(opened.settings.painted_faces, ElementsAre(0));
  EXPECT_EQ(opened.notes, expected.notes);
  EXPECT_EQ(opened.approval.value().time, expected.approval->time);
}

/// Its name, its notes and a large part all carry `version`, so that a mix of two saves would show.
Case numbered_case(int version) {
  Case numbered = tiny_case();
  numbered.patient_name = numbered.notes = std::to_string(version);
  Scan scan = *numbered.pre().scan;
  scan.source.bytes.assign(300'000 + version % 7 * 20'000, static_cast<char>(version));
  numbered.timepoints[0].scan = std::make_shared<const Scan>(std::move(scan));
  return numbered;
}

/// Runs `work` in another process, whose exit status says whether it returned true.
pid_t start_program(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  if (child < 0) throw std::runtime_error("No process could be started.");
  return child;
}

int wait_for(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

class CaseFile : public testing::Test {
 protected:
  [[nodiscard]] std::string save_error(const Case& saved, const std::filesystem::path& target) const {
    return message_of<Error>([&] { save_case(saved, target); });
  }
  [[nodiscard]] std::string open_error() const {
    return message_of<ReadError>([&] { open_case(path); });
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / "é.palatrace";
};

TEST_F(CaseFile, KeepsEveryField) {
  save_case(tiny_case(), path);
  expect_tiny_case(open_case(path).contents);
  EXPECT_THAT(folder.names(), ElementsAre("é.palatrace"));
}

TEST_F(CaseFile, OfVersion1StillOpens) {
  std::filesystem::copy_file(std::filesystem::path(PALATRACE_TEST_FOLDER) / "core/case/version-1.palatrace", path);
  expect_tiny_case(open_case(path).contents);
}

/// `version-2.palatrace` was saved from this.
Case tiny_corrected_case() {
  Case corrected = tiny_case();
  const Tooth canine = fdi_tooth(13);
  Corrections corrections;
  corrections.marks.bits = {std::to_underlying(Mark::masked)};
  corrections.notes.missing = {fdi_tooth(14)};
  corrections.notes.checked = {canine};
  corrections.notes.frames.crowns[canine].tip_mm = Vec3(1, 2, 8);
  corrected.timepoints[0].corrections = std::make_shared<const Corrections>(corrections);
  corrected.hand_matches = {{true, {0, 2}, {{0, 0}}}};
  ScanDelta delta;
  delta.labels.push_back({0, 1, 12, 13});
  delta.marks.push_back({0, 1, 0, 1});
  delta.notes.emplace(no_corrections.notes, corrections.notes);
  const Edit edit{{EditKind::renumber, 0, {canine}}, std::chrono::sys_seconds(1'600'000'000s), {delta}};
  corrected.history = {{std::make_shared<const Edit>(edit), std::make_shared<const Edit>(edit)}, 1};
  return corrected;
}

TEST_F(CaseFile, OfVersion2StillOpens) {
  std::filesystem::copy_file(std::filesystem::path(PALATRACE_TEST_FOLDER) / "core/case/version-2.palatrace", path);
  const Case opened = open_case(path).contents;
  const Case expected = tiny_corrected_case();
  EXPECT_EQ(movement_csv(opened), movement_csv(expected));
  EXPECT_EQ(opened.post().scan->appearance.textures.at(0).bytes, "SECRET image");
  EXPECT_EQ(*opened.pre().corrections, *expected.pre().corrections);
  EXPECT_EQ(opened.hand_matches, expected.hand_matches);
  ASSERT_EQ(opened.history.edits.size(), 2U);
  ASSERT_EQ(opened.history.done_count, 1U);
  const Edit& edit = *opened.history.edits[0];
  const Edit& expected_edit = *expected.history.edits[0];
  EXPECT_EQ(edit.title, expected_edit.title);
  EXPECT_EQ(edit.time, expected_edit.time);
  EXPECT_EQ(edit.scans.at(0).labels, expected_edit.scans[0].labels);
  EXPECT_EQ(edit.scans.at(0).marks, expected_edit.scans[0].marks);
  EXPECT_EQ(edit.scans.at(0).notes.value().after, expected.pre().corrections->notes);
}

TEST_F(CaseFile, ReopensWithTheSameNumbersToTheLastDigit) {
  save_case(analysed_case(), path);
  EXPECT_EQ(movement_json(open_case(path).contents), movement_json(analysed_case()));
}

TEST_F(CaseFile, FromANewerVersionIsRefusedUntouched) {
  save_case(tiny_case(), path);
  Database(path, Database::Missing::fail).run("PRAGMA user_version = 99");
  const std::string bytes = read_file(path);
  EXPECT_THAT(open_error(), HasSubstr("newer version"));
  EXPECT_THAT(save_error(tiny_case(), path), HasSubstr("newer version"));
  EXPECT_EQ(read_file(path), bytes);
}

TEST_F(CaseFile, NeverReplacesAnotherKindOfFile) {
  for (const char* bytes : {"x", "ply\nformat ascii 1.0\n"}) {
    write_file(path, bytes);
    EXPECT_THAT(save_error(tiny_case(), path), HasSubstr("not a case"));
    EXPECT_THAT(open_error(), HasSubstr("not a Palatrace case"));
    EXPECT_EQ(read_file(path), bytes);
  }
}

TEST_F(CaseFile, NoticesDamage) {
  save_case(tiny_case(), path);
  std::string bytes = read_file(path);
  write_file(path, bytes.substr(0, bytes.size() / 2));
  EXPECT_THAT(open_error(), HasSubstr("from a backup"));
  bytes.at(bytes.find("A finding.")) ^= 1;
  write_file(path, bytes);
  EXPECT_THAT(open_error(), HasSubstr("checksum"));
}

TEST_F(CaseFile, SurvivesTwoHundredKillsDuringSaves) {
  save_case(numbered_case(0), path);
  Random random(1);
  int version = 0;
  int interrupted_count = 0;
  for (int kill_count = 0; interrupted_count < 200 && kill_count < 5000; ++kill_count) {
    const pid_t saver = start_program([&] {
      for (int next = version + 1; next < version + 10'000; ++next) save_case(numbered_case(next), path);
      return false;
    });
    std::this_thread::sleep_for(std::chrono::microseconds(random.index(20'000)));
    kill(saver, SIGKILL);
    ASSERT_TRUE(WIFSIGNALED(wait_for(saver)));
    if (folder.names().size() > 1) ++interrupted_count;  // The journal exists only within a save.

    const Case opened = open_case(path).contents;
    ASSERT_GE(std::stoi(opened.notes), version);
    version = std::stoi(opened.notes);
    ASSERT_EQ(opened.pre().scan->source.bytes, numbered_case(version).pre().scan->source.bytes);
    ASSERT_THAT(folder.names(), ElementsAre("é.palatrace"));
  }
  EXPECT_EQ(interrupted_count, 200);
}

TEST_F(CaseFile, SurvivesADiskThatFillsUp) {
  save_case(tiny_case(), path);
  const pid_t saver = start_program([&] {
    const rlimit room{100'000, 100'000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &room);
    return save_error(numbered_case(1), path).contains("has room") &&
           save_error(numbered_case(1), folder / "new.palatrace").contains("has room");
  });
  EXPECT_EQ(wait_for(saver), 0);
  expect_tiny_case(open_case(path).contents);
  EXPECT_THAT(folder.names(), ElementsAre("é.palatrace"));
}

TEST_F(CaseFile, InAReadOnlyFolderOpensButIsNotChanged) {
  using std::filesystem::perms;
  save_case(tiny_case(), path);
  permissions(path, perms::all);
  permissions(folder.path(), perms::all & ~(perms::owner_write | perms::group_write | perms::others_write));
  const pid_t user = start_program([&] {
    constexpr uid_t nobody = 65534;  // Permissions do not bind root.
    if (geteuid() == 0 && setuid(nobody) != 0) return false;
    return open_case(path).contents.notes == tiny_case().notes &&
           save_error(numbered_case(1), path).contains("is writable");
  });
  EXPECT_EQ(wait_for(user), 0);
  permissions(folder.path(), perms::owner_all);
  expect_tiny_case(open_case(path).contents);
}

TEST_F(CaseFile, DoesNotOverwriteWhatASecondProgramSaved) {
  const CaseRevision ours = save_case(numbered_case(1), path);
  EXPECT_EQ(
      wait_for(start_program([&] { return save_case(numbered_case(2), path, open_case(path).revision) != ours; })), 0);
  EXPECT_THROW(save_case(numbered_case(3), path, ours), SaveConflict);
  const OpenedCase theirs = open_case(path);
  EXPECT_EQ(theirs.contents.notes, "2");
  save_case(numbered_case(3), path, theirs.revision);
  EXPECT_EQ(open_case(path).contents.notes, "3");
}

TEST_F(CaseFile, DeidentifiedKeepsResultsAndIntervalsAndNothingPersonal) {
  save_case(tiny_case(), path);
  ASSERT_THAT(read_file(path), HasSubstr("SECRET"));
  save_case(deidentified(tiny_case()), path);  // Over the original, whose bytes must not linger.
  for (const char* personal : {"SECRET", "secret", "2021-03", "2022-03"})
    EXPECT_THAT(read_file(path), Not(HasSubstr(personal)));
  const Case copy = open_case(path).contents;
  EXPECT_EQ(days_between(copy.pre().date, copy.post().date), 366);
  EXPECT_FALSE(copy.approval);
  EXPECT_THAT(movement_csv(copy), HasSubstr("doubtful,0.500,-1.250,2.000"));
}

}  // namespace

}  // namespace palatrace
