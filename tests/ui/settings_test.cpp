#include <QLibraryInfo>
#include <QProcess>

#include "core/io/output_file.hpp"
#include "tests/ui/window_driver.hpp"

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

}  // namespace

}  // namespace palatrace
