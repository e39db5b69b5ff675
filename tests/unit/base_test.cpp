#include <gtest/gtest.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "base/file_policy.h"
#include "base/loop.h"

namespace webcl::base {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

TEST(EventLoop, RunsTasksAndThenTimersInOrder) {
  Loop loop;
  std::string order;
  loop.setTimer(0ms, [&] { order += 'b'; });
  loop.clearTimer(loop.setTimer(1h, [&] { order += 'x'; }));
  loop.setTimer(0ms, [&] { order += 'c'; });
  loop.setTimer(2ms, [&] { order += 'd'; });
  loop.post([&] { order += 'a'; });
  loop.run();
  EXPECT_EQ(order, "abcd");
}

TEST(EventLoop, ATimerThatRenewsItselfDoesNotStarveOtherThreads) {
  Loop loop;
  bool arrived = false;
  const Task again = [&] {
    if (!arrived) loop.setTimer(0ms, again);
  };
  std::thread other;
  loop.post([&] { other = std::thread([&] { loop.inbox()->post([&] { arrived = true; }); }); });
  again();
  loop.run();
  other.join();
  EXPECT_TRUE(arrived);
}

TEST(EventLoop, StopLeavesTheRestForTheNextRun) {
  Loop loop;
  int ran = 0;
  loop.post([&] { loop.stop(); });
  loop.post([&] { ++ran; });
  loop.run();
  EXPECT_EQ(ran, 0);
  loop.run();
  EXPECT_EQ(ran, 1);
}

TEST(EventLoop, AnInterruptEndsARunAndAWait) {
  Loop loop;
  const Loop::KeepAlive forever = loop.keepAlive();
  std::thread other([inbox = loop.inbox()] { inbox->interrupt(); });
  loop.run();
  other.join();
  EXPECT_THROW(loop.inbox()->waitUntil([] { return false; }), Interrupted);
}

TEST(EventLoop, APostAfterItsEndIsDropped) {
  const std::shared_ptr<Inbox> inbox = Loop().inbox();
  const auto held = std::make_shared<int>();
  inbox->post([held] {});
  EXPECT_EQ(held.use_count(), 1);
}

class Files : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "webcl-files-XXXXXX";
    root = mkdtemp(pattern.data());
    for (const char* folder : {"open/inner", "open-too", "secret/deep"}) {
      fs::create_directories(root / folder);
    }
    for (const char* file : {"open/file", "open-too/file", "secret/file"}) {
      std::ofstream(root / file) << "0123456789";
    }
    fs::create_symlink("../secret", root / "open/folder-link");
    fs::create_symlink("../secret/deep", root / "open/deep-link");
    fs::create_symlink("../secret/file", root / "open/file-link");
    fs::create_symlink("../secret/new", root / "open/dangling-link");
    fs::create_symlink("file", root / "open/harmless-link");
    policy.allowReading(root / "open/");
    policy.allowWriting(root / "open");
  }
  void TearDown() override { fs::remove_all(root); }

  // The contents, or the code of the error.
  std::string read(const std::string& path, const ByteRange& range = {}) {
    try {
      const ByteView bytes = policy.read(root.string() + "/" + path, range);
      return {reinterpret_cast<const char*>(bytes.data), bytes.size};
    } catch (const FileError& error) {
      return error.code();
    }
  }

  static std::span<const std::byte> bytes(std::string_view text) {
    return std::as_bytes(std::span(text));
  }

  fs::path root;
  FilePolicy policy;
};

TEST_F(Files, NoPathLeadsOutOfAGrant) {
  for (const char* path : {"secret/file", "open-too/file", "open/../secret/file", "open/file-link",
                           "open/folder-link/file", "open/deep-link/../file", "secret/missing"}) {
    EXPECT_EQ(read(path), "EACCES") << path;
    EXPECT_THROW(policy.write(root / path, bytes("x")), FileError) << path;
  }
  for (const char* path : {"open/missing/../folder-link/file", "open/dangling-link",
                           "open/missing/../file-link", "open/folder-link/new"}) {
    EXPECT_THROW(policy.read(root / path), FileError) << path;
    EXPECT_THROW(policy.write(root / path, bytes("x")), FileError) << path;
  }
  EXPECT_EQ(fs::file_size(root / "secret/file"), 10U);
  EXPECT_FALSE(fs::exists(root / "secret/new"));
  EXPECT_EQ(read(std::string("open/file\0x", 11)), "EINVAL");
}

TEST_F(Files, LinksAndDotsThatStayInsideWork) {
  EXPECT_EQ(read("open/inner/../harmless-link"), "0123456789");
  EXPECT_EQ(read("open/missing"), "ENOENT");
}

TEST_F(Files, OnlyRegularFilesOpen) {
  ASSERT_EQ(mkfifo((root / "open/pipe").c_str(), 0600), 0);
  EXPECT_EQ(read("open/pipe"), "EINVAL");
  EXPECT_EQ(read("open/inner"), "EISDIR");
}

TEST_F(Files, RangesStopAtTheEndAndHaveALimit) {
  EXPECT_EQ(read("open/file", {2, 3}), "234");
  EXPECT_EQ(read("open/file", {8, 100}), "89");
  EXPECT_EQ(read("open/file", {100, {}}), "");
  fs::resize_file(root / "open/file", FilePolicy::kMaxReadSize + 1);
  EXPECT_EQ(read("open/file"), "EFBIG");
  EXPECT_EQ(read("open/file", {FilePolicy::kMaxReadSize, {}}), std::string(1, '\0'));
}

TEST_F(Files, WritingReplacesAppendsOrPatches) {
  policy.write(root / "open/file", bytes("abc"));
  policy.append(root / "open/file", bytes("de"));
  policy.writeAt(root / "open/file", 1, bytes("X"));
  EXPECT_EQ(read("open/file"), "aXcde");
}

}  // namespace
}  // namespace webcl::base
