#include "core/anatomy/tooth.hpp"

#include <gtest/gtest.h>

namespace palatrace {
namespace {

TEST(Tooth, OnlyUpperNumbersAreTeeth) {
  EXPECT_EQ(all_teeth().size(), 26U);
  for (const int fdi : {-11, 0, 1, 10, 19, 29, 31, 48, 56, 66, 71}) EXPECT_FALSE(Tooth::from_fdi(fdi)) << fdi;
}

TEST(Tooth, TeethRunFromThePatientsRightToLeft) {
  EXPECT_EQ(all_teeth().front().fdi(), 18);
  EXPECT_EQ(all_teeth().back().fdi(), 28);
  EXPECT_LT(fdi_tooth(11), fdi_tooth(21));
  EXPECT_EQ(fdi_tooth(55).slot(), fdi_tooth(15).slot());
}

TEST(Tooth, NumbersInEachSystem) {
  EXPECT_EQ(tooth_number(fdi_tooth(25), Numbering::universal), "13");
  EXPECT_EQ(tooth_number(fdi_tooth(55), Numbering::universal), "A");
  EXPECT_EQ(tooth_number(fdi_tooth(65), Numbering::universal), "J");
  EXPECT_EQ(tooth_number(fdi_tooth(13), Numbering::palmer), "UR3");
  EXPECT_EQ(tooth_number(fdi_tooth(64), Numbering::palmer), "ULD");
  EXPECT_EQ(tooth_name(fdi_tooth(64)), "left primary first molar");
}

}  // namespace

}  // namespace palatrace
