#include "ui/panels/dialogs.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>

#include "core/segmentation/segmenter.hpp"
#include "ui/panels/widgets.hpp"

namespace palatrace {
namespace {

QString run_file_dialog(QFileDialog& dialog) {
  QSettings settings;
  dialog.setDirectory(settings.value("folder", QDir::homePath()).toString());
  if (dialog.exec() != QDialog::Accepted) return {};
  QString path = dialog.selectedFiles().value(0);
  settings.setValue("folder", QFileInfo(path).absolutePath());
  return path;
}

QString ask_existing_path(QWidget* parent, const QString& title, const QString& filter) {
  QFileDialog dialog(parent, title, {}, filter);
  dialog.setFileMode(QFileDialog::ExistingFile);
  return run_file_dialog(dialog);
}

QDialogButtonBox* ok_or_cancel(QDialog& dialog) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  set_role(*buttons->button(QDialogButtonBox::Ok), "primary");
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return buttons;
}

/// Edits `value` in place. `names` are in the order of its enumeration.
template <typename Enum>
QComboBox* choice_of(const char* object_name, Enum& value, const QStringList& names) {
  auto* box = new QComboBox;
  box->setObjectName(object_name);
  box->addItems(names);
  box->setCurrentIndex(static_cast<int>(value));
  QObject::connect(box, &QComboBox::currentIndexChanged, box,
                   [&value](int index) { value = static_cast<Enum>(index); });
  return box;
}

QDoubleSpinBox* threshold_of(const char* object_name, double& value, double most, const QString& unit) {
  auto* box = new QDoubleSpinBox;
  box->setObjectName(object_name);
  box->setDecimals(1);
  box->setRange(0.1, most);
  box->setSingleStep(0.1);
  box->setSuffix(unit);
  box->setValue(value);
  QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [&value](double chosen) { value = chosen; });
  return box;
}

QLineEdit* text_of(const char* object_name, std::string& value) {
  auto* edit = new QLineEdit(QString::fromStdString(value));
  edit->setObjectName(object_name);
  QObject::connect(edit, &QLineEdit::textChanged, edit, [&value](const QString& text) { value = text.toStdString(); });
  return edit;
}

QHBoxLayout* path_row(QLineEdit* path, const std::function<QString()>& ask) {
  QPushButton* browse = push_button(Words::tr("Choose…"), "choose_path");
  browse->setAutoDefault(false);
  QObject::connect(browse, &QPushButton::clicked, path, [path, ask] {
    if (const QString chosen = ask(); !chosen.isEmpty()) path->setText(chosen);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(path);
  row->addWidget(browse);
  return row;
}

}  // namespace

QString ask_scan_path(QWidget* parent, const QString& title) {
  QStringList patterns;
  for (const std::string& extension : scan_extensions()) patterns << '*' + to_qt(extension);
  return ask_existing_path(parent, title, Words::tr("Scans (%1);;All files (*)").arg(patterns.join(' ')));
}

QString ask_case_path(QWidget* parent) {
  return ask_existing_path(parent, Words::tr("Open a case"), Words::tr("Palatrace case (*.palatrace)"));
}

QString ask_save_path(QWidget* parent, const QString& kind, const QString& suffix) {
  QFileDialog dialog(parent, Words::tr("Save %1").arg(kind), {}, QString("%1 (*.%2)").arg(kind, suffix));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  QString path = run_file_dialog(dialog);
  if (path.isEmpty() || path.endsWith('.' + suffix, Qt::CaseInsensitive)) return path;
  // Above all, this keeps an export from replacing a scan.
  show_failure(
      parent, Words::tr("%1 was not written. Choose a name that ends in .%2.").arg(QFileInfo(path).fileName(), suffix));
  return {};
}

std::set<Tooth> ask_reference_teeth(QWidget* parent, const Case& patient_case, Numbering numbering) {
  QDialog dialog(parent);
  dialog.setWindowTitle(Words::tr("Superimpose on teeth"));
  QDialogButtonBox* buttons = ok_or_cancel(dialog);
  QPushButton* ok = buttons->button(QDialogButtonBox::Ok);
  ok->setEnabled(false);
  std::set<Tooth> chosen;
  auto* grid = new QGridLayout;
  const auto in_post = faces_by_tooth(patient_case.post().segmentation->labels);
  for (const auto& [tooth, faces] : faces_by_tooth(patient_case.pre().segmentation->labels)) {
    if (!in_post.contains(tooth)) continue;
    auto* box = new QCheckBox(tooth_title(tooth, numbering));
    box->setObjectName(QString("tooth_%1").arg(tooth.fdi()));
    QObject::connect(box, &QCheckBox::toggled, &dialog, [&chosen, ok, ticked = tooth](bool checked) {
      if (checked) {
        chosen.insert(ticked);
      } else {
        chosen.erase(ticked);
      }
      ok->setEnabled(!chosen.empty());
    });
    box->setChecked(patient_case.settings.reference_teeth.contains(tooth));
    grid->addWidget(box, 2 * tooth.position() + (tooth.is_primary() ? 1 : 0), tooth.side() == Side::right ? 0 : 1);
  }
  auto* layout = new QVBoxLayout(&dialog);
  layout->setSpacing(12);
  layout->addWidget(paragraph(Words::tr(
      "Choose teeth that treatment did not move, on both sides if you can. Every movement will be relative to them.")));
  layout->addLayout(grid);
  layout->addWidget(buttons);
  return dialog.exec() == QDialog::Accepted ? chosen : std::set<Tooth>();
}

std::optional<WayOn> ask_how_to_go_on(QWidget* parent, const QString& message, const Case& attempt,
                                      Numbering numbering) {
  QMessageBox box(QMessageBox::Warning, Words::tr("The scans cannot be measured"), message, QMessageBox::Cancel,
                  parent);
  box.setTextFormat(Qt::PlainText);
  QPushButton* on_teeth = box.addButton(Words::tr("Superimpose on teeth…"), QMessageBox::ActionRole);
  QPushButton* anyway = box.addButton(Words::tr("Go on, all values doubtful"), QMessageBox::ActionRole);
  QPushButton* by_hand = box.addButton(Words::tr("Correct by hand"), QMessageBox::ActionRole);
  by_hand->setObjectName("by_hand");
  on_teeth->setObjectName("on_teeth");
  anyway->setObjectName("go_on");
  box.setDefaultButton(QMessageBox::Cancel);
  box.exec();
  if (box.clickedButton() == by_hand) return ByHand{};
  ComparisonSettings settings = attempt.settings;
  if (box.clickedButton() == anyway) {
    settings.accept_doubtful = true;
    return settings;
  }
  if (box.clickedButton() != on_teeth) return std::nullopt;
  settings.reference = Reference::teeth;
  settings.reference_teeth = ask_reference_teeth(parent, attempt, numbering);
  return settings.reference_teeth.empty() ? std::nullopt : std::optional<WayOn>(settings);
}

std::optional<Preferences> ask_preferences(QWidget* parent, Preferences preferences) {
  QDialog dialog(parent);
  dialog.setWindowTitle(Words::tr("Preferences"));
  dialog.setMinimumWidth(540);
  ReportOptions& report = preferences.report;
  const auto ask_logo = [&dialog] {
    return ask_existing_path(&dialog, Words::tr("Clinic logo"), Words::tr("Pictures (*.png *.jpg *.jpeg *.svg)"));
  };
  const auto ask_model = [&dialog] { return QFileDialog::getExistingDirectory(&dialog, Words::tr("Model folder")); };
  QLineEdit* model = text_of("model_folder", preferences.model_folder);
  model->setPlaceholderText(Words::tr("The model that came with Palatrace"));
  QDialogButtonBox* buttons = ok_or_cancel(dialog);
  QObject::disconnect(buttons, &QDialogButtonBox::accepted, &dialog, nullptr);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&dialog, model] {
    try {
      if (!model->text().isEmpty()) const Segmenter trial(to_path(model->text()), Device::cpu);
      dialog.accept();
    } catch (const Error& error) {
      show_failure(&dialog, from_core(error.what()));
    }
  });

  auto* form = new QFormLayout(&dialog);
  form->setContentsMargins(20, 16, 20, 16);
  form->setSpacing(10);
  form->addRow(plain_label(Words::tr("Review"), "heading"));
  form->addRow(Words::tr("Tooth numbering"),
               choice_of("numbering", report.numbering,
                         {numbering_name(Numbering::fdi), numbering_name(Numbering::universal),
                          numbering_name(Numbering::palmer)}));
  form->addRow(Words::tr("Highlight translation from"),
               threshold_of("threshold_mm", report.threshold_mm, 10, Words::tr(" mm")));
  form->addRow(Words::tr("Highlight angles from"), threshold_of("threshold_deg", report.threshold_deg, 45, "°"));
  form->addRow(Words::tr("Run the model on"),
               choice_of("device", preferences.device,
                         {Words::tr("A GPU if there is one"), Words::tr("The processor"), Words::tr("A CUDA GPU")}));
  form->addRow(Words::tr("Model folder"), path_row(model, ask_model));
  form->addRow(Words::tr("Theme"), choice_of("theme", preferences.dark, {Words::tr("Light"), Words::tr("Dark")}));
  form->addRow(plain_label(Words::tr("Report"), "section"));
  form->addRow(Words::tr("Paper"), choice_of("paper", report.paper, {Words::tr("A4"), Words::tr("Letter")}));
  form->addRow(Words::tr("Clinic name"), text_of("clinic_name", report.clinic_name));
  form->addRow(Words::tr("Clinic logo"), path_row(text_of("clinic_logo", report.clinic_logo_path), ask_logo));
  form->addRow(buttons);
  return dialog.exec() == QDialog::Accepted ? std::optional(preferences) : std::nullopt;
}

std::optional<FirstLabels> ask_first_labels(QWidget* parent) {
  QMessageBox box(QMessageBox::Question, Words::tr("Label one scan"), Words::tr("Where should the labels start from?"),
                  QMessageBox::Cancel, parent);
  std::map<QAbstractButton*, FirstLabels> choices;
  for (const auto& [labels, name, text] : {std::tuple(FirstLabels::model, "from_model", Words::tr("The model")),
                                           std::tuple(FirstLabels::file, "from_file", Words::tr("The file's labels")),
                                           std::tuple(FirstLabels::none, "from_nothing", Words::tr("Nothing"))}) {
    QPushButton* button = box.addButton(text, QMessageBox::ActionRole);
    button->setObjectName(name);
    if (labels == FirstLabels::model) box.setDefaultButton(button);
    choices[button] = labels;
  }
  box.exec();
  return choices.contains(box.clickedButton()) ? std::optional(choices.at(box.clickedButton())) : std::nullopt;
}

void show_failure(QWidget* parent, const QString& message) {
  QMessageBox box(QMessageBox::Warning, "Palatrace", message, QMessageBox::Close, parent);
  box.setTextFormat(Qt::PlainText);
  box.exec();
}

}  // namespace palatrace
