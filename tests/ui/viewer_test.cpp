#include <QtTest/qtestmouse.h>

#include "tests/ui/window_driver.hpp"
#include "ui/viewer/viewer.hpp"

namespace palatrace {
namespace {

class Orbit : public WindowDriver {
 protected:
  [[nodiscard]] std::size_t drawn_faces() const { return find<Viewer>("viewer").shown().value().face_count; }

  void drag_on() {
    const double angle = 0.1 * ++steps_;
    QTest::mouseMove(&find<Viewer>("viewer"),
                     QPointF(200 + 60 * std::cos(angle), 200 + 60 * std::sin(angle)).toPoint());
  }

  /// The coarse surfaces are made in the background.
  void drag_until_coarse() {
    const std::size_t full = drawn_faces();
    QTest::mousePress(&find<Viewer>("viewer"), Qt::LeftButton, {}, {200, 200});
    while (drawn_faces() == full) {
      settle();
      drag_on();
    }
  }

 private:
  int steps_ = 0;
};

TEST_F(Orbit, IsCoarseOnlyWhileTheCameraMoves) {
  open_demo();
  const QImage before = arch_picture();
  const std::size_t full = drawn_faces();
  drag_until_coarse();
  EXPECT_THAT(drawn_faces(), testing::AllOf(testing::Gt(10'000U), testing::Lt(full / 2)));
  QTest::mouseRelease(&find<Viewer>("viewer"), Qt::LeftButton);
  while (drawn_faces() != full) settle();
  trigger("occlusal_view");
  EXPECT_TRUE(arch_picture() == before);
}

TEST_F(Orbit, NeverShowsOneCasesPictureWithAnothersNumbers) {
  open_demo();
  const Viewer& viewer = find<Viewer>("viewer");
  const QImage before = arch_picture();
  QObject::connect(model.get(), &CaseModel::analysis_changed, &viewer, [&] { EXPECT_FALSE(viewer.shown()); });
  trigger("front_view");  // Still being drawn when the case is replaced.
  trigger("swap");
  EXPECT_FALSE(arch_picture() == before);
  EXPECT_EQ(viewer.shown().value().shot.comparison.get(), &model->comparison());
}

struct OpenGlSwitchedOff {
  OpenGlSwitchedOff() { qputenv("QT_XCB_GL_INTEGRATION", "none"); }
  ~OpenGlSwitchedOff() { qunsetenv("QT_XCB_GL_INTEGRATION"); }
};

class WithoutOpenGl : OpenGlSwitchedOff, public WindowDriver {};

TEST_F(WithoutOpenGl, TheTableIsShownAndTheViewSaysWhatItNeeds) {
  open_demo();
  std::ignore = arch_picture();
  EXPECT_TRUE(shows("movement_table"));
  EXPECT_THAT(find<Viewer>("viewer").failure().toStdString(), testing::HasSubstr("needs OpenGL"));
}

}  // namespace

}  // namespace palatrace
