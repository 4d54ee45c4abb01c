#include <QDialogButtonBox>
#include <QDir>
#include <QLibraryInfo>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>

#include "core/io/files.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/ui/window_driver.hpp"
#include "ui/report/pdf_report.hpp"

namespace palatrace {
namespace {

using Settings = WindowDriver;

TEST_F(Settings, GiveTheCommandLineTheWindowsReportOptions) {
  model->set_preferences({.report = {.numbering = Numbering::palmer,
                                     .threshold_mm = 0.8,
                                     .threshold_deg = 3,
                                     .paper = Paper::letter,
                                     .clinic_name = "Clinic",
                                     .clinic_logo_path = "logo.png"}});
  QCoreApplication::setOrganizationName({});  // As before any window has started.
  const ReportOptions options = stored_report_options();
  EXPECT_EQ(options.numbering, Numbering::palmer);
  EXPECT_EQ(options.threshold_mm, 0.8);
  EXPECT_EQ(options.threshold_deg, 3);
  EXPECT_EQ(options.paper, Paper::letter);
  EXPECT_EQ(options.clinic_name, "Clinic");
  EXPECT_EQ(options.clinic_logo_path, "logo.png");
}

TEST_F(Settings, TranslateOnlyIntoTheUsersLanguage) {
  write_file(to_path(path("palatrace_de.ts")),
             "<TS version='2.1' language='de'><context><name>palatrace::MainWindow</name><message>"
             "<source>Clear recent cases</source><translation>Liste leeren</translation></message></context></TS>");
  ASSERT_EQ(QProcess::execute(QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/lrelease",
                              {"-silent", path("palatrace_de.ts")}),
            0);
  install_translation(QLocale("fr_FR"), path("."));
  EXPECT_EQ(MainWindow::tr("Clear recent cases"), "Clear recent cases");
  install_translation(QLocale("de_AT"), path("."));
  EXPECT_EQ(MainWindow::tr("Clear recent cases"), "Liste leeren");
}

TEST_F(Settings, TranslateCoresSentencesWithTheirNumbers) {
  write_file(
      to_path(path("palatrace_de.ts")),
      "<TS version='2.1' language='de'><context><name>Core</name><message>"
      "<source>Off by %1 mm and %2°.</source><translation>%2° und %1 mm daneben.</translation></message><message>"
      "<source>right canine</source><translation>Eckzahn rechts</translation></message></context></TS>");
  ASSERT_EQ(QProcess::execute(QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/lrelease",
                              {"-silent", path("palatrace_de.ts")}),
            0);
  install_translation(QLocale("de_DE"), path("."));
  EXPECT_EQ(from_core("scan 1.ply: Off by 0.6 mm and 12.1°. Unknown."),
            "scan 1.ply: 12.1° und 0.6 mm daneben. Unknown.");
  EXPECT_EQ(tooth_title(fdi_tooth(13), Numbering::fdi), "13, Eckzahn rechts");
}

TEST_F(Settings, OfferTranslatorsWhatCoreSays) {
  if (QStandardPaths::findExecutable("python3").isEmpty()) GTEST_SKIP() << "The list is made with Python";
  QProcess script;
  script.start("python3", {PALATRACE_CORE_WORDS});
  ASSERT_TRUE(script.waitForFinished(-1));
  const std::string listed = script.readAllStandardOutput().toStdString();
  const auto expect_listed = [&](std::string_view words) {
    EXPECT_THAT(listed, testing::HasSubstr('"' + std::string(words) + '"'));
  };
  for (const Tooth tooth : all_teeth()) expect_listed(tooth_name(tooth));
  for (const ComponentColumn& column : component_columns()) {
    expect_listed(column.title);
    expect_listed(column.definition);
  }
  expect_listed(term(ToothStatus::only_pre).words);
  expect_listed("The same crown is numbered %1 (FDI) on the second scan.");
}

TEST_F(Settings, RefuseAWrongModelFolderAndLoseNothingToADamagedOne) {
  const auto expect_failure = [this](const char* words) {
    expect_dialog([words](QWidget& box) {
      EXPECT_THAT(box.property("text").toString().toStdString(), testing::HasSubstr(words));
      box.close();
    });
  };
  std::filesystem::copy(shipped_model_folder(), to_path(path("model")), std::filesystem::copy_options::recursive);
  expect_dialog([this](QWidget& dialog) {
    for (const char* folder : {"nowhere", "model"}) {
      EXPECT_TRUE(dialog.isVisible());
      dialog.findChild<QLineEdit*>("model_folder")->setText(path(folder));
      dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    }
  });
  expect_failure("nowhere");
  trigger("preferences");
  EXPECT_EQ(to_qt(load_preferences().model_folder), path("model"));

  save_case(analysed_case(), to_path(path("case.palatrace")));
  model->open_file(to_path(path("case.palatrace")));
  settle();
  type("patient_id", "ID-4711");
  for (const QFileInfo& weights : QDir(path("model")).entryInfoList({"*.safetensors"}))
    write_file(weights.filesystemFilePath(), "damaged");
  write_file(to_path(path("third.ply")), analysed_case().pre().scan->source.bytes);
  expect_failure("set in the preferences");
  model->add_scan(to_path(path("third.ply")));
  settle();
  EXPECT_TRUE(shows("review_page"));
  EXPECT_EQ(model->patient_case().patient_id, "ID-4711");
}

}  // namespace

}  // namespace palatrace
