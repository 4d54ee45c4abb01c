#pragma once

#include <QColor>

namespace palatrace {

/// Blue against orange stays distinct under every common colour deficiency.
namespace colours {
inline constexpr QColor pre_crown{0x86, 0xB9, 0xE6};
inline constexpr QColor post_crown{0xF7, 0xC2, 0x7A};
inline constexpr QColor pre_strong{0x1F, 0x74, 0xC4};
inline constexpr QColor post_strong{0xE0, 0x7B, 0x00};
inline constexpr QColor gum{0xE3, 0xD0, 0xCB};
inline constexpr QColor rugae{0xD0, 0x92, 0xB6};
inline constexpr QColor edited_crown{0x3F, 0xB9, 0xCC};
inline constexpr QColor reference_region{0x1F, 0x74, 0xC4};
inline constexpr QColor unknown{0xA6, 0xAB, 0xB1};
inline constexpr QColor white{0xFF, 0xFF, 0xFF};
}  // namespace colours

struct Theme {
  QColor window, panel, canvas, border, text, muted, faint, accent, on_accent, accent_wash, highlight;
  QColor good, caution, caution_wash, danger;
};

/// Also the report's.
inline constexpr Theme light_theme{.window{0xF3, 0xF5, 0xF8},
                                   .panel{0xFF, 0xFF, 0xFF},
                                   .canvas{0xE9, 0xEE, 0xF3},
                                   .border{0xD8, 0xDE, 0xE6},
                                   .text{0x1B, 0x27, 0x35},
                                   .muted{0x58, 0x67, 0x79},
                                   .faint{0x8D, 0x98, 0xA5},
                                   .accent{0x0B, 0x6E, 0x82},
                                   .on_accent{0xFF, 0xFF, 0xFF},
                                   .accent_wash{0xBF, 0xE2, 0xE9},
                                   .highlight{0xE6, 0xF3, 0xF5},
                                   .good{0x17, 0x78, 0x4B},
                                   .caution{0x96, 0x58, 0x00},
                                   .caution_wash{0xFF, 0xF2, 0xD6},
                                   .danger{0xBB, 0x2D, 0x26}};

inline constexpr Theme dark_theme{.window{0x17, 0x1D, 0x25},
                                  .panel{0x20, 0x28, 0x32},
                                  .canvas{0x11, 0x16, 0x1C},
                                  .border{0x36, 0x42, 0x50},
                                  .text{0xE7, 0xEC, 0xF2},
                                  .muted{0xA2, 0xAF, 0xBE},
                                  .faint{0x75, 0x82, 0x91},
                                  .accent{0x4F, 0xC1, 0xD6},
                                  .on_accent{0x0B, 0x1C, 0x22},
                                  .accent_wash{0x22, 0x5A, 0x68},
                                  .highlight{0x25, 0x3A, 0x45},
                                  .good{0x5F, 0xCF, 0x97},
                                  .caution{0xF2, 0xBA, 0x5C},
                                  .caution_wash{0x42, 0x35, 0x1A},
                                  .danger{0xFF, 0x8B, 0x82}};

inline QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto mix = [share](int a, int b) { return qRound(a + share * (b - a)); };
  return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

}  // namespace palatrace
