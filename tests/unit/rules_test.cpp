// The parts of the object model that are pure functions.

#include <cmath>
#include <random>
#include <set>

#include "compute/build_options.h"
#include "model_fixture.h"

namespace webcl::testing {
namespace {

TEST(Constants, AreThoseOfOpenCl11AndEachIsListedOnce) {
  std::set<std::string_view> names;
  for (const Constant& constant : constants()) names.insert(constant.name);
  EXPECT_EQ(names.size(), 277U);
  EXPECT_EQ(constants().size(), 277U);
  EXPECT_EQ(errorName(CL_DEVICE_NOT_FOUND), "DEVICE_NOT_FOUND");
  EXPECT_EQ(errorName(CL_INVALID_GL_OBJECT), "INVALID_GL_OBJECT");
}

double fromHalf(unsigned bits) {
  const int exponent = static_cast<int>(bits >> 10);
  const unsigned fraction = bits & 0x3FF;
  return exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 0x400, exponent - 25);
}

TEST(Half, EveryValueAndEveryTieRoundsRight) {
  for (unsigned bits = 0; bits < 0x7C00; ++bits) {
    const double tie = (fromHalf(bits) + fromHalf(bits + 1)) / 2;
    ASSERT_EQ(toHalf(fromHalf(bits)), bits);
    ASSERT_EQ(toHalf(-fromHalf(bits)), bits | 0x8000);
    ASSERT_EQ(toHalf(tie), bits + bits % 2);
    ASSERT_EQ(toHalf(std::nextafter(tie, 0)), bits);
  }
  EXPECT_EQ(toHalf(1e300), 0x7C00);
  EXPECT_GT(toHalf(NAN) & 0x7FFF, 0x7C00);
}

std::set<uint64_t> bytesOf(const Layout& layout, uint64_t offset) {
  std::set<uint64_t> bytes;
  for (size_t z = 0; z < layout.region[2]; ++z) {
    for (size_t y = 0; y < layout.region[1]; ++y) {
      for (size_t x = 0; x < layout.region[0]; ++x) {
        bytes.insert(offset + layout.origin[0] + x + (layout.origin[1] + y) * layout.rowPitch +
                     (layout.origin[2] + z) * layout.slicePitch);
      }
    }
  }
  return bytes;
}

TEST(Layouts, EndsAndOverlapsAgreeWithCountingBytes) {
  std::mt19937 random(1);
  const auto upTo = [&](size_t most) { return random() % (most + 1); };
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 5000; ++round) {
    const Triple region{1 + upTo(3), 1 + upTo(2), 1 + upTo(2)};
    const auto randomLayout = [&] {
      const Size rowPitch = region[0] + upTo(6);
      return Layout::within("it", 1000, {upTo(6), upTo(2), upTo(1)}, region, rowPitch,
                            rowPitch * (region[1] + upTo(2)));
    };
    const Layout left = randomLayout();
    const Layout right = randomLayout();
    const uint64_t offset = upTo(20);
    std::set<uint64_t> all = bytesOf(left, 0);
    ASSERT_EQ(left.end(), *all.rbegin() + 1);
    std::set<uint64_t> inPieces;
    for (const Layout& piece : left.pieces()) {
      ASSERT_TRUE(piece.hasWholeSlicesIn(left.end()));
      inPieces.merge(bytesOf(piece, 0));
    }
    ASSERT_EQ(inPieces, all);
    all.merge(bytesOf(right, offset));
    const bool overlap = all.size() < 2 * volumeOf(region);
    ASSERT_EQ(layoutsOverlap(left, right.movedBy(offset)), overlap) << round;
    ++outcomes.at(overlap ? 1 : 0);
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 1000);
}

TEST(Layouts, ProductsThatWrapAreOutOfBounds) {
  constexpr size_t kRoot = size_t{1} << 32;
  EXPECT_EQ(errorOf([] {
              Layout::within("it", 64, {0, kRoot, 0}, {1, 1, 1}, kRoot, 0);
            }),
            CL_INVALID_VALUE);
  EXPECT_EQ(errorOf([] {
              Layout::within("it", 64, {}, {kRoot, kRoot, 2}, 0, 0);
            }),
            CL_INVALID_VALUE);
  EXPECT_EQ(errorOf([] { requireRange("it", 64, -4, 8); }), CL_INVALID_VALUE);
}

TEST(BuildOptionText, DefinitionsBecomeLinesAndOnlyKnownFlagsPass) {
  const BuildOptions options = BuildOptions::parse(
      " -D A -DB=2\r\n-D \"C=1 + 2\" -DS=\\\"x\\\" -DF(x)=x -UB -w -w -cl-std=CL1.0 -cl-nv-verbose",
      false);
  EXPECT_EQ(
      options.directives,
      "#define A 1\n#define B 2\n#define C 1 + 2\n#define S \"x\"\n#define F(x) x\n#undef B\n");
  EXPECT_EQ(options.flags, std::vector<std::string>{"-w"});
  EXPECT_EQ(options.nvidiaFlags, std::vector<std::string>{"-cl-nv-verbose"});
}

TEST(BuildOptionText, AQuotedLineBreakCannotStartADirective) {
  EXPECT_EQ(BuildOptions::parse("-D \"A=1\n#include <x>\"", true).directives,
            "#define A 1 #include <x>\n");
}

TEST(BuildOptionText, WhatCouldUpsetADriverIsRefused) {
  for (const char* text : {"-O0", "-D", "-D 1A", "-D =1", "-DA=\"", "-DA=\\", "-DA=/*", "word",
                           "-I", "-cl-std=CL9", "-cl-nv-a;b"}) {
    EXPECT_EQ(errorOf([&] { BuildOptions::parse(text, false); }), CL_INVALID_BUILD_OPTIONS) << text;
  }
  for (const char* text : {"-UA", "-I.", "-cl-std=CL1.1", "-cl-strict-aliasing"}) {
    EXPECT_EQ(errorOf([&] { BuildOptions::parse(text, false); }), CL_SUCCESS) << text;
    EXPECT_EQ(errorOf([&] { BuildOptions::parse(text, true); }), CL_INVALID_BUILD_OPTIONS) << text;
  }
}

// No device of ours has half arithmetic, so the conformance suite cannot show this.
TEST(Arguments, AHalfIsConvertedUnlessItsBitsAreGiven) {
  Parameter half;
  half.kind = Parameter::Kind::Number;
  half.number = *numberTypeNamed("half");
  uint16_t bits = 0x3C00;
  const HostView view{{nullptr, reinterpret_cast<std::byte*>(&bits), 2, base::Element::Uint16}};
  const std::string one("\x00\x3C", 2);
  EXPECT_EQ(encodeValue(half, 1.0, false).bytes, one);
  EXPECT_EQ(encodeValue(half, HalfBits{0x3C00}, false).bytes, one);
  EXPECT_EQ(encodeValue(half, view, true).bytes, one);
}

}  // namespace
}  // namespace webcl::testing
