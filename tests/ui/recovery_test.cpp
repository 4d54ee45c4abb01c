#include <QAbstractButton>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <iostream>

#include "core/case/exports.hpp"
#include "core/io/files.hpp"
#include "tests/support/sample_cases.hpp"
#include "tests/ui/window_driver.hpp"

namespace palatrace {
namespace {

class CrashRecovery : public WindowDriver {
 protected:
  /// The sample case, saved and opened.
  void open_sample() {
    save_case(analysed_case(), to_path(path("sample.palatrace")));
    model->open_file(to_path(path("sample.palatrace")));
    settle();
  }

  [[nodiscard]] QFileInfoList files(const QString& pattern = "*") const {
    return QDir(recovery_folder).entryInfoList({pattern}, QDir::Files);
  }

  void wait_for_copy(const std::function<bool(const Case&)>& is_awaited) {
    const auto holds_it = [&](const QFileInfo& file) {
      return holds_case(file.filesystemFilePath()) && is_awaited(open_case(file.filesystemFilePath()).contents);
    };
    while (std::ranges::none_of(files("*.palatrace"), holds_it)) settle();
  }

  void type_id_and_wait_for_copy() {
    type("patient_id", "ID-4711");
    wait_for_copy([](const Case& copy) { return copy.patient_id == "ID-4711"; });
  }

  bool answer_offer(const char* button) {
    expect_dialog([button](QWidget& box) { box.findChild<QAbstractButton*>(button)->click(); });
    return window->offer_recovery();
  }

  void close_discarding() {
    expect_dialog([](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(QMessageBox::Discard)->click(); });
    EXPECT_TRUE(window->close());
  }
};

TEST_F(CrashRecovery, OffersTheWorkOfAKilledProgramButNotOfARunningOne) {
  constexpr const char* victim_variable = "PALATRACE_VICTIM_RECOVERY_FOLDER";
  if (qEnvironmentVariableIsSet(victim_variable)) {  // This test again, as the program that is killed.
    recovery_folder = qEnvironmentVariable(victim_variable);
    restart();
    open_sample();
    type("patient_id", "ID-4711");
    type("pre_date", "2024-01-10");
    model->edit_details([](Case& edited) { edited.notes = "Retainer fitted."; });
    model->approve("Reviewer A");
    wait_for_copy([](const Case& copy) { return copy.approval.has_value(); });
    std::cout << "Work is kept" << std::flush;
    std::cin.get();
    return;
  }
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert(victim_variable, recovery_folder);
  environment.insert("TMPDIR", path("."));
  QProcess victim;
  victim.setProcessEnvironment(environment);
  victim.start(PALATRACE_TEST_PROGRAM, {"--gtest_filter=CrashRecovery.OffersTheWork*"});
  for (QByteArray said; !said.contains("Work is kept"); said += victim.readAll())
    ASSERT_TRUE(victim.waitForReadyRead(-1)) << said.toStdString();
  EXPECT_FALSE(window->offer_recovery());
  victim.kill();
  victim.waitForFinished(-1);

  ASSERT_EQ(files("*.palatrace").size(), 1);
  using enum std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(to_path(recovery_folder)).permissions(), owner_all);
  EXPECT_EQ(std::filesystem::status(files("*.palatrace").front().filesystemFilePath()).permissions(),
            owner_read | owner_write);

  EXPECT_FALSE(answer_offer("later"));
  EXPECT_TRUE(answer_offer("recover"));
  click("cancel");
  open_sample();
  EXPECT_TRUE(window->close());
  restart();

  ASSERT_TRUE(answer_offer("recover")) << "Putting it off, or cancelling, must not lose the work";
  settle();
  const Case& recovered = model->patient_case();
  EXPECT_EQ(recovered.patient_id, "ID-4711");
  EXPECT_EQ(recovered.pre().date, std::chrono::year(2024) / 1 / 10);
  EXPECT_EQ(recovered.notes, "Retainer fitted.");
  EXPECT_EQ(recovered.approval.value().name, "Reviewer A");
  Case expected = recovered;
  expected.comparison = analysed_case().comparison;
  EXPECT_EQ(movement_json(recovered), movement_json(expected));
  EXPECT_TRUE(window->isWindowModified());

  expect_file_dialog("kept.palatrace");
  trigger("save");
  restart();
  EXPECT_TRUE(files().isEmpty());
}

TEST_F(CrashRecovery, LeavesNothingAfterADiscard) {
  open_sample();
  type_id_and_wait_for_copy();
  close_discarding();
  restart();
  EXPECT_TRUE(files().isEmpty());

  open_sample();
  type_id_and_wait_for_copy();
  restart();
  write_file(to_path(recovery_folder + "/killed_in_its_first_write.palatrace"), "");
  EXPECT_FALSE(answer_offer("discard"));
  EXPECT_TRUE(files().isEmpty());
}

TEST_F(CrashRecovery, KeepsNoCopyOfTheDemo) {
  open_demo();
  type("patient_id", "ID-4711");
  restart();
  EXPECT_TRUE(files().isEmpty());
}

TEST_F(CrashRecovery, SaysOnceThatItCannotKeepACopy) {
  write_file(to_path(recovery_folder), "A file in the folder's place");
  open_sample();
  bool told = false;
  expect_dialog([&told](QWidget& box) {
    EXPECT_THAT(box.property("text").toString().toStdString(), testing::HasSubstr("Save the case"));
    told = box.close();
  });
  type("patient_id", "ID-4711");
  while (!told) settle();
  type("patient_id", "ID-4712");
  settle();
}

}  // namespace

}  // namespace palatrace
