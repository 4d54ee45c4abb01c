#include <gmock/gmock.h>
#include <sys/wait.h>

#include <format>

#include "core/case/case_file.hpp"
#include "core/io/files.hpp"
#include "core/io/mesh_writers.hpp"
#include "core/simulation/generated_arch.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Runs the real program, with no display, in a folder that holds the labelled scans a.ply and b.ply.
class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    folder.write("a.ply", labelled_case().pre().scan->source.bytes);
    folder.write("b.ply", labelled_case().post().scan->source.bytes);
  }

  /// Returns the exit code.
  int run(const std::string& arguments, const std::string& variables = "") {
    const ScratchFolder streams;
    const std::string command =
        std::format("cd '{0}' && env -u DISPLAY -u WAYLAND_DISPLAY {4} '{1}' {2} >'{3}/out' 2>'{3}/errors'",
                    folder.path().string(), PALATRACE_PROGRAM, arguments, streams.path().string(), variables);
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): as a user would type it.
    output = read_file(streams / "out");
    errors = read_file(streams / "errors");
    return WEXITSTATUS(status);
  }

  [[nodiscard]] std::string file(std::string_view name) const { return read_file(folder / name); }

  ScratchFolder folder;
  std::string output;
  std::string errors;
};

TEST_F(CommandLine, ComparesSavesAndReportsTheSameWithoutTheScans) {
  ASSERT_EQ(run("compare a.ply b.ply --use-labels --json 1.json --csv 1.csv --save c.palatrace --patient 'Zoë' "
                "--pre-date 2024-01-01 --post-date 2024-02-01"),
            0)
      << errors;
  EXPECT_THAT(output,
              AllOf(ContainsRegex("\n13 [^\n]* 1\\.5 E [^\n]*Measured"), ContainsRegex("\n24 [^0-9\n]*Only before")));
  EXPECT_THAT(output + errors, Not(HasSubstr("Zoë")));
  EXPECT_THAT(file("1.json"), AllOf(HasSubstr("Zoë"), HasSubstr("\"interval_days\": 31")));

  const std::string table = output;
  std::filesystem::remove(folder / "a.ply");
  ASSERT_EQ(run("report c.palatrace --json 2.json --csv 2.csv"), 0) << errors;
  EXPECT_EQ(output, table);
  EXPECT_EQ(file("2.json"), file("1.json"));
  EXPECT_EQ(file("2.csv"), file("1.csv"));

  ASSERT_EQ(run("deidentify c.palatrace -o d.palatrace"), 0) << errors;
  EXPECT_THAT(file("d.palatrace"), Not(HasSubstr("Zoë")));
  ASSERT_EQ(run("export d.palatrace -o meshes"), 0) << errors;
  EXPECT_EQ(read_scan(folder / "meshes/pre-labelled.ply").labels, labelled_case().pre().scan->labels);
}

TEST_F(CommandLine, MarksMovementRelativeToTeethInTheChosenNumbers) {
  ASSERT_EQ(run("compare a.ply b.ply --use-labels --numbering palmer --relative-to UR3"), 0) << errors;
  EXPECT_THAT(output,
              AllOf(HasSubstr("Relative to tooth UR3, not to the palate"), ContainsRegex("\nUL6 [^\n]* 1\\.5 I ")));
}

TEST_F(CommandLine, SuperimposesOnARegionFromAFile) {
  const Scan& scan = *labelled_case().pre().scan;
  LabelledMesh tissue = filtered({scan.surface, scan.labels}, [&](Index face) {
    return !is_tooth(scan.labels[face]) && std::abs(scan.surface.centre_mm(face).x()) < 8 &&
           scan.surface.centre_mm(face).y() < -8;
  });
  folder.write("region.stl", stl_bytes(tissue.mesh, ""));
  ASSERT_EQ(run("compare a.ply b.ply --use-labels --reference painted --region region.stl --save c.palatrace"), 0)
      << errors;
  EXPECT_THAT(output, AllOf(HasSubstr("painted region"), ContainsRegex("\n13 [^\n]* 1\\.5 E ")));
  EXPECT_EQ(open_case(folder / "c.palatrace").contents.settings.painted_faces.size(), tissue.mesh.faces.size());

  EXPECT_EQ(run("compare b.ply a.ply --use-labels --region region.stl"), 2);
  EXPECT_THAT(errors, HasSubstr("not a piece of b.ply"));
  EXPECT_EQ(run("compare a.ply b.ply --use-labels --reference painted"), 2);
  EXPECT_EQ(run("compare a.ply b.ply --use-labels --region region.stl --csv region.stl"), 2);
}

TEST_F(CommandLine, GivesTheSameLabelsAndMovementFromStlAndFromInwardFaces) {
  Mesh mesh = labelled_case().post().scan->surface;
  folder.write("b.stl", stl_bytes(mesh, ""));
  folder.write("b.ply", ply_bytes({.mesh = read_scan(folder / "b.stl").surface}));
  mesh = read_scan(folder / "b.ply").surface;
  std::ranges::reverse(mesh.vertices_mm);
  for (Face& face : mesh.faces) {
    for (Index& corner : face) corner = static_cast<Index>(mesh.vertices_mm.size()) - 1 - corner;
    std::ranges::reverse(face);
  }
  folder.write("inward.ply", ply_bytes({.mesh = mesh}));
  const auto result_with = [&](const std::string& post) {
    EXPECT_EQ(run("compare a.ply " + post + " --save c.palatrace --replace --csv c.csv"), 0) << errors;
    return std::pair(file("c.csv"), open_case(folder / "c.palatrace").contents.post().segmentation->labels);
  };
  const auto clean = result_with("b.ply");
  EXPECT_TRUE(result_with("b.stl") == clean);
  EXPECT_TRUE(result_with("inward.ply") == clean);
}

TEST_F(CommandLine, PrintsTimingsApartFromTheTable) {
  ASSERT_EQ(run("compare a.ply b.ply --use-labels --timings"), 0) << errors;
  EXPECT_THAT(errors, AllOf(ContainsRegex("\nparse scans +[0-9]+\\.[0-9]{3} +2\n"), HasSubstr("\nwhole command")));
  EXPECT_THAT(output, Not(HasSubstr("parse scans")));
}

TEST_F(CommandLine, GivesTheSameNumbersInEveryLocale) {
  // Turkish has a decimal comma and a dotless i, and this encoding is not UTF-8.
  const std::string make = std::format("localedef -i tr_TR -f ISO-8859-9 '{}'", (folder / "tr_TR").string());
  ASSERT_EQ(std::system(make.c_str()), 0) << "The package locales is needed";  // NOLINT(bugprone-command-processor)
  folder.write("list.csv", "CASE;PRE;POST\nIşık;a.ply;مريض é.PLY\n");
  folder.write("مريض é.PLY", file("b.ply"));
  ASSERT_EQ(run("batch list.csv -o plain --use-labels", "LC_ALL=C"), 0) << errors;
  ASSERT_EQ(run("batch list.csv -o turkish --use-labels --pdf", "LOCPATH=\"$PWD\" LC_ALL=tr_TR"), 0) << errors;
  for (const std::string name : {"/cohort.csv", "/Işık/movement.json", "/Işık/movement.csv"})
    EXPECT_EQ(file("turkish" + name), file("plain" + name)) << name;
}

TEST_F(CommandLine, WritesADemoThatIsSegmentedAndKnownAsSynthetic) {
  ASSERT_EQ(run("demo --write demo"), 0) << errors;
  ASSERT_EQ(run("segment demo/post.ply -o labelled.ply --device cpu"), 0) << errors;
  EXPECT_THAT(output, HasSubstr("17 16 15 14 13 12 11 21 22 23 24 25 26 27\n"));
  const Scan labelled = read_scan(folder / "labelled.ply");
  EXPECT_TRUE(labelled.synthetic);
  EXPECT_EQ(faces_by_tooth(labelled.labels).size(), 14U);
  EXPECT_EQ(labelled.surface.vertices_mm, read_scan(folder / "demo/post.ply").surface.vertices_mm);

  folder.write("demo/pre.ply", file("a.ply"));
  EXPECT_EQ(run("demo --write demo"), 2);
  EXPECT_EQ(file("demo/pre.ply"), file("a.ply"));
}

TEST_F(CommandLine, FailsWithTheDocumentedCodeAndLeavesNothing) {
  folder.write("cut.ply", file("a.ply").substr(0, 500'000));
  folder.write("stranger.ply", labelled_ply(generate_arch({.seed = 9})));
  struct Failure {
    const char* arguments;
    int code;
    const char* message;
  };
  for (const auto& [arguments, code, message] : {
           Failure{"compare a.ply b.ply --use-labels --json x.json --save x.palatrace --csv missing/x.csv", 1,
                   "missing/x.csv"},
           {"compare a.ply b.ply --use-labels --json x.json --save missing/x.palatrace", 1, "missing/x.palatrace"},
           {"compare a.ply", 2, "POST"},
           {"compar", 2, "neither a command"},
           {"--device cpu compare a.ply b.ply", 2, "Put \"compare\" first"},
           {"compare a.ply b.ply --pre-date 2025-01-01 --post-date 2024-01-01", 2, "is before"},
           {"compare a.ply b.ply --relative-to 36", 2, "no upper tooth"},
           {"compare a.ply b.ply --json x --csv ./x", 2, "two outputs"},
           {"compare a.ply b.ply --csv ./b.ply", 2, "an input"},
           {"compare a.ply b.ply --save a.ply", 2, "an input"},
           {"segment a.ply -o a.ply", 2, "an input"},
           {"batch list.csv -o x --shard 0/2", 2, "--shard"},
           {"compare a.ply cut.ply --json x.json", 3, "cut.ply: it is cut short"},
           {"segment absent.ply -o x.ply", 3, "absent.ply"},
           {"report a.ply", 3, "not a Palatrace case"},
           {"compare a.ply stranger.ply --use-labels --json x.json", 4, "a.ply and stranger.ply"},
       }) {
    EXPECT_EQ(run(arguments), code) << arguments;
    EXPECT_THAT(errors, HasSubstr(message)) << arguments;
    EXPECT_EQ(output, "") << arguments;
  }
  EXPECT_THAT(folder.names(), ElementsAre("a.ply", "b.ply", "cut.ply", "stranger.ply"));
  EXPECT_EQ(file("a.ply"), labelled_case().pre().scan->source.bytes);
}

TEST_F(CommandLine, ReplacesACaseOnlyWhenTold) {
  ASSERT_EQ(run("compare a.ply b.ply --use-labels --save c.palatrace"), 0) << errors;
  const std::string saved = file("c.palatrace");
  EXPECT_EQ(run("compare b.ply a.ply --use-labels --save c.palatrace"), 2);
  EXPECT_EQ(run("compare b.ply a.ply --use-labels --json c.palatrace"), 2);
  EXPECT_TRUE(file("c.palatrace") == saved);
  EXPECT_EQ(run("compare b.ply a.ply --use-labels --save c.palatrace --replace"), 0);
  ASSERT_EQ(run("report c.palatrace"), 0);
  EXPECT_THAT(output, HasSubstr("Only after"));
}

TEST_F(CommandLine, FineTunesAModelAndScoresItOnThePatientKeptOut) {
  folder.write("short.json",
               R"([{"shape": {"task": "labelling"}, "steps": 2, "batch_size": 2, "learning_rate": 1e-5}])");
  EXPECT_EQ(run("train a.ply b.ply --from shipped -c short.json -o model --split 80/10"), 2);
  ASSERT_EQ(run("train a.ply b.ply --from shipped -c short.json -o model --fold 1/2"), 0) << errors;
  EXPECT_THAT(errors, HasSubstr("1 for training, 0 for validation, 1 for the test"));
  ASSERT_EQ(run("evaluate a.ply b.ply --model model -o scores"), 0) << errors;
  EXPECT_THAT(output, AllOf(HasSubstr("Upper jaws refused: 0 of 1"), HasSubstr("Pixel accuracy: 0.")));
  EXPECT_THAT(file("scores/worst-1.png"), HasSubstr("PNG"));
  ASSERT_EQ(run("views a.ply -o pictures --count 2 --size 32"), 0) << errors;
  EXPECT_THAT(file("pictures/a/a/cameras.json"), HasSubstr("0002-labels.png"));
}

TEST_F(CommandLine, BatchCarriesOnPastABadCaseAndResumes) {
  folder.write("study/list.csv",
               "case;pre;post\n=one;../a.ply;../b.ply\ntwo;../b.ply;late.ply\nthree;../b.ply;../a.ply\n");
  EXPECT_EQ(run("batch study/list.csv -o out --use-labels"), 1);
  EXPECT_EQ(output, "[1/3] =one: done\n[3/3] three: done\n");
  EXPECT_THAT(errors, HasSubstr("[2/3] two: failed: study/late.ply"));
  EXPECT_THAT(file("out/cohort.csv"),
              AllOf(HasSubstr("\n'=one,24,FDI,left first premolar,only_pre,"), HasSubstr("\ntwo,,,,failed,")));

  folder.write("study/late.ply", file("a.ply"));
  std::filesystem::remove(folder / "out/three/movement.json");
  EXPECT_EQ(run("batch study/list.csv -o out --use-labels"), 0) << errors;
  EXPECT_EQ(output, "[1/3] =one: already done\n[2/3] two: done\n[3/3] three: already done\n");
  EXPECT_THAT(file("out/three/movement.json"), HasSubstr("only_post"));
  EXPECT_THAT(file("out/cohort.csv"), Not(HasSubstr("failed")));

  folder.write("study/late.ply", file("b.ply"));
  EXPECT_EQ(run("batch study/list.csv -o out --use-labels"), 1);
  EXPECT_THAT(errors, HasSubstr("made from other scans"));
}

TEST_F(CommandLine, ShardsShareAStudyAndALastRunGathersIt) {
  folder.write("list.csv", "case,pre,post\none,a.ply,b.ply\ntwo,b.ply,a.ply\n");
  ASSERT_EQ(run("batch list.csv -o out --use-labels --shard 2/2"), 0) << errors;
  EXPECT_EQ(output, "[2/2] two: done\n");
  ASSERT_EQ(run("batch list.csv -o out --use-labels --shard 1/2"), 0) << errors;
  ASSERT_EQ(run("batch list.csv -o out --use-labels"), 0) << errors;
  EXPECT_EQ(output, "[1/2] one: already done\n[2/2] two: already done\n");
  const std::string second = file("out/cohort-2-of-2.csv");
  EXPECT_EQ(file("out/cohort.csv"), file("out/cohort-1-of-2.csv") + second.substr(second.find('\n') + 1));
}

}  // namespace

}  // namespace palatrace
