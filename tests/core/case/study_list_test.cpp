#include "core/case/study_list.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/io/csv.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace palatrace {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Dates, AreReadInEveryFormThatHasOneMeaning) {
  for (const char* text : {"2024-03-05", " 2024/3/5 ", "20240305", "2024-03-05T10:30:00Z", "2024-03-05 00:00",
                           "5.3.2024", "05-Mar-2024", "March 5th, 2024"}) {
    EXPECT_EQ(parse_date(text), 2024y / 3 / 5) << text;
  }
  EXPECT_EQ(parse_date("25/03/2024"), 2024y / 3 / 25);
  EXPECT_EQ(parse_date("3/25/2024"), 2024y / 3 / 25);
  EXPECT_EQ(parse_date("03/05/2024", DateOrder::month_first), 2024y / 3 / 5);
  EXPECT_EQ(parse_date(" "), std::nullopt);
}

TEST(Dates, AreNeverGuessed) {
  EXPECT_THAT(message_of<UsageError>([] { parse_date("01/02/2024"); }), HasSubstr("2024-02-01 or 2024-01-02"));
  for (const char* text : {"2023-02-29", "5/3/24", "45356", "2024-03", "soon", "2024-259-01"})
    EXPECT_THROW(parse_date(text), UsageError) << text;
  EXPECT_THROW(parse_date("3/25/2024", DateOrder::day_first), UsageError);
}

RC_GTEST_PROP(Csv, GivesBackWhatWasWritten, ()) {
  const auto middle = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a ,;\t\"\r\n")));
  const CsvRow row{"<" + *middle + ">", "", "\"" + *middle + "\""};
  const std::vector<CsvLine> lines = parse_csv(csv_bytes({row, row}), ',');
  RC_ASSERT(lines.at(0).cells == row && lines.at(1).cells == row);
}

TEST(StudyList, IsReadAsSpreadsheetsSaveIt) {
  const ScratchFolder folder;
  for (const char* text :
       {"case,pre,post,pre_date\nA/1,scans/a.ply,b.ply,2024-03-05",
        "\xEF\xBB\xBF"
        "Case;PRE;Post;Pre date\r\n;;;\r\n\"A/1\"; scans\\a.ply ;b.ply;05.03.2024\r\n\r\n",
        "Study, spring\n\nnote\tpost\tpre\tcase\tpre-date\tpost_date\n\"two\nlines\"\tb.ply\tscans/a.ply\tA/1\t5 Mar "
        "2024\tN/A\n"}) {
    SCOPED_TRACE(text);
    const std::vector<StudyCase> cases = read_study_list(folder.write("study/list.csv", text));
    ASSERT_EQ(cases.size(), 1U);
    EXPECT_EQ(cases[0].problem, "");
    EXPECT_EQ(cases[0].name, "A/1");
    EXPECT_EQ(cases[0].folder_name, "A_1");
    EXPECT_EQ(cases[0].pre, folder / "study/scans/a.ply");
    EXPECT_EQ(cases[0].post, folder / "study/b.ply");
    EXPECT_EQ(cases[0].pre_date, 2024y / 3 / 5);
    EXPECT_EQ(cases[0].post_date, std::nullopt);
  }
}

TEST(StudyList, NamesTheLineOfEachBadRowAndKeepsTheRest) {
  const ScratchFolder folder;
  const auto cases = read_study_list(folder.write(
      "list.csv",
      "case,pre,post,pre_date,post_date\na,1,2\nA,1,2\nb,,2\nc,1,2,2025-01-01,2024-01-01\nd,1,2,,,3\n..,1,2\n"));
  ASSERT_EQ(cases.size(), 6U);
  EXPECT_EQ(cases[0].problem, "");
  EXPECT_THAT(cases[1].problem, HasSubstr("line 3: its case would share a folder with that of line 2"));
  EXPECT_THAT(cases[2].problem, HasSubstr("line 4: its \"pre\" cell is empty"));
  EXPECT_THAT(cases[3].problem, HasSubstr("is before"));
  EXPECT_THAT(cases[4].problem, HasSubstr("more cells"));
  EXPECT_EQ(cases[5].folder_name, "__");
  for (const char* text :
       {"", "case,pre\na,1\n", "case,pre,post\n", "case,pre,post,pre\na,1,2,3", "case,pre,post\n\"a,1,2\nb,1,2\n"}) {
    EXPECT_THROW(read_study_list(folder.write("list.csv", text)), ReadError) << text;
  }
}

}  // namespace

}  // namespace palatrace
