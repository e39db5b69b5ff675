// Devices, memory and builds, where a driver fails or a machine has more than one device.

#include <future>

#include "model_fixture.h"

namespace webcl::testing {
namespace {

using Names = std::vector<std::string>;

Names namesOf(const DeviceList& devices) {
  Names names;
  for (const Ref<Device>& device : devices) names.push_back(device->name());
  return names;
}

class Devices : public ModelTest {
 protected:
  void SetUp() override {
    fake.devices = {
        {"Big CPU", CL_DEVICE_TYPE_CPU, 64, 0, "OpenCL 3.0", "cl_khr_fp64"},
        {"Small GPU", CL_DEVICE_TYPE_GPU, 4, 1, "OpenCL 1.2", "cl_khr_fp16 cl_khr_fp64"},
        {"Old GPU", CL_DEVICE_TYPE_GPU, 99, 1, "OpenCL 1.1 old"},
        {"Large GPU", CL_DEVICE_TYPE_GPU, 32, 1, "OpenCL 3.0", "cl_khr_fp64", 0}};
  }

  Names select(const Platform* platform, cl_device_type type) {
    return namesOf(runtime->catalogue().selectForContext(platform, type));
  }
};

TEST_F(Devices, TheBestIsFirstAndSoIsItsPlatform) {
  start();
  EXPECT_EQ(namesOf(runtime->catalogue().devices()), (Names{"Large GPU", "Small GPU", "Big CPU"}));
  EXPECT_EQ(namesOf(runtime->platforms()[0]->devices({})), (Names{"Large GPU", "Small GPU"}));
  EXPECT_EQ(select(nullptr, CL_DEVICE_TYPE_DEFAULT), Names{"Large GPU"});
  EXPECT_EQ(select(nullptr, CL_DEVICE_TYPE_CPU), Names{"Big CPU"});
  EXPECT_EQ(notes, Names{});
}

TEST_F(Devices, TheChosenOneIsFirst) {
  for (const auto& [choice, name] :
       {std::pair("1", "Small GPU"), std::pair("cpu", "Big CPU"), std::pair("GPU", "Large GPU"),
        std::pair("smALL", "Small GPU")}) {
    settings.device = choice;
    start();
    EXPECT_EQ(runtime->platforms()[0]->devices({})[0]->name(), name) << choice;
    EXPECT_EQ(select(nullptr, CL_DEVICE_TYPE_DEFAULT), Names{name}) << choice;
  }
}

TEST_F(Devices, TheUsersChoiceOverrulesTheScripts) {
  settings.device = "cpu";
  start();
  EXPECT_EQ(select(nullptr, CL_DEVICE_TYPE_GPU), Names{"Big CPU"});
  EXPECT_EQ(select(runtime->platforms()[0].get(), CL_DEVICE_TYPE_GPU), Names{"Big CPU"});
  EXPECT_EQ(notes.size(), 2U);
}

TEST_F(Devices, NoMatchListsThem) {
  settings.device = "3";
  start();
  std::string message;
  EXPECT_EQ(errorOf([&] { runtime->platforms(); }, &message), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(message,
            "no device matches \"3\". There are:\n  0  gpu  Large GPU\n  1  gpu  Small GPU\n"
            "  2  cpu  Big CPU");
}

TEST_F(Devices, AMissingTypeGetsTheBestWithOneNote) {
  start();
  EXPECT_EQ(select(nullptr, CL_DEVICE_TYPE_ACCELERATOR), Names{"Large GPU"});
  EXPECT_EQ(select(nullptr, CL_DEVICE_TYPE_ACCELERATOR), Names{"Large GPU"});
  EXPECT_EQ(notes.size(), 1U);
  EXPECT_EQ(errorOf([&] { runtime->platforms()[1]->devices(CL_DEVICE_TYPE_GPU); }),
            CL_DEVICE_NOT_FOUND);
}

TEST_F(Devices, AMissingTypeIsAnErrorWhenStrict) {
  settings.strict = true;
  start();
  EXPECT_EQ(errorOf([&] { select(nullptr, CL_DEVICE_TYPE_ACCELERATOR); }), CL_DEVICE_NOT_FOUND);
}

TEST_F(Devices, AContextKeepsToOnePlatform) {
  start();
  EXPECT_EQ(errorOf([&] { runtime->createContext(Api::Standard, runtime->catalogue().devices()); }),
            CL_INVALID_DEVICE);
}

TEST_F(Devices, AnExtensionOfAllIsOneThatEachHas) {
  start();
  const Ref<Device> small = runtime->catalogue().devices()[1];
  EXPECT_EQ(runtime->supportedExtensions(), Names{"KHR_fp64"});
  EXPECT_FALSE(runtime->enableExtension("KHR_fp16"));
  EXPECT_FALSE(small->isEnabled("KHR_fp16"));
  EXPECT_TRUE(small->enableExtension("KHR_fp16"));
  runtime->addExtension({"LATER", [](const Device& device) { return !device.isCpu(); }});
  EXPECT_EQ(runtime->platforms()[0]->supportedExtensions(), (Names{"KHR_fp64", "LATER"}));
}

TEST_F(Devices, AQueueGoesToADeviceThatHasItsProperties) {
  start();
  context = runtime->createContext(Api::Standard, nullptr, CL_DEVICE_TYPE_GPU);
  queue = std::make_shared<Queue>(*context, nullptr, CL_QUEUE_PROFILING_ENABLE);
  EXPECT_EQ(queue->device().name(), "Small GPU");
  EXPECT_EQ(
      errorOf([&] { Queue(*context, context->devices()[0].get(), CL_QUEUE_PROFILING_ENABLE); }),
      CL_INVALID_QUEUE_PROPERTIES);
}

TEST_F(Devices, ADriversOwnErrorKeepsItsCode) {
  start();
  fake.failNext("clCreateContext", {CL_DEVICE_NOT_AVAILABLE});
  EXPECT_EQ(errorOf([&] { runtime->createContext(Api::Standard, nullptr, CL_DEVICE_TYPE_GPU); }),
            CL_DEVICE_NOT_AVAILABLE);
  EXPECT_EQ(errorName(-9999), "WEBCL_IMPLEMENTATION_FAILURE");
}

TEST_F(Devices, ProfilingTimesStayExact) {
  start();
  Device& device = *runtime->catalogue().devices()[0];
  constexpr cl_ulong kSince1970 = 1'790'000'000'000'000'001;
  const double later = device.exactTime(kSince1970 + 3);
  EXPECT_EQ(later - device.exactTime(kSince1970), 3);
}

using Memory = ModelTest;

TEST_F(Memory, IsClearedBeforeTheScriptGetsIt) {
  open();
  EXPECT_EQ(fake.calls("clEnqueueFillBuffer"), 1);
  fake.failNext("clEnqueueFillBuffer", {CL_INVALID_VALUE});
  EXPECT_EQ(errorOf([&] { Buffer::create(*context, 0, 64, {}); }), CL_INVALID_VALUE);
}

TEST_F(Memory, AFailedAllocationIsTriedAgainAfterCollecting) {
  int collections = 0;
  collector.collect = [&] { ++collections; };
  open();
  fake.failNext("clCreateBuffer", {CL_MEM_OBJECT_ALLOCATION_FAILURE});
  EXPECT_EQ(Buffer::create(*context, 0, 64, {})->size(), 64U);
  EXPECT_EQ(collections, 1);
  fake.failNext("clEnqueueFillBuffer", {CL_OUT_OF_RESOURCES, CL_MEM_OBJECT_ALLOCATION_FAILURE});
  EXPECT_EQ(errorOf([&] { Buffer::create(*context, 0, 64, {}); }),
            CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

TEST_F(Memory, IsReportedUntilItsLastSubBufferGoes) {
  uint64_t reported = 0;
  collector.reportDeviceBytes = [&](uint64_t bytes) { reported = bytes; };
  open();
  const uint64_t before = reported;
  const auto bytesBesides = [&] {
    runtime->claimMemory(0);
    return reported - before;
  };
  const Ref<Buffer> whole = Buffer::create(*context, 0, 4096, {});
  const Ref<Buffer> part = whole->createSubBuffer(0, 0, 16);
  whole->release();
  EXPECT_EQ(bytesBesides(), 4096U);
  part->release();
  EXPECT_EQ(bytesBesides(), 0U);
}

TEST_F(Memory, ReleaseFreesABufferThatIsAKernelsArgument) {
  open();
  buffer->release();
  EXPECT_EQ(fake.calls("clReleaseMemObject"), 1);
  EXPECT_EQ(errorOf([&] { launch(); }), CL_INVALID_MEM_OBJECT);
}

class Builds : public ModelTest {
 protected:
  void SetUp() override {
    open();
    program = Program::create(*context, FakeDriver::kSource);
  }
  InfoValue info(cl_uint name) { return program->buildInfo(*context->devices()[0], name); }
  double status() { return std::get<double>(info(CL_PROGRAM_BUILD_STATUS)); }
};

TEST_F(Builds, AFailureCarriesItsLogAndTheNextBuildWorks) {
  fake.failNext("clBuildProgram", {CL_BUILD_PROGRAM_FAILURE});
  std::string message;
  EXPECT_EQ(errorOf([&] { program->build({}, {}, {}); }, &message), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(message,
            "the program did not build for Fake GPU:\n"
            "error: the driver refused the guarded form of the source:\nthe log");
  EXPECT_EQ(status(), CL_BUILD_ERROR);
  program->build({}, {}, {});
  EXPECT_EQ(status(), CL_BUILD_SUCCESS);
}

TEST_F(Builds, TheDriverIsNotAskedForTheLogOfOptionsThatItRefused) {
  const int asked = fake.calls("clGetProgramBuildInfo");
  fake.failNext("clBuildProgram", {CL_INVALID_BUILD_OPTIONS});
  EXPECT_EQ(errorOf([&] { program->build({}, "-w", {}); }), CL_INVALID_BUILD_OPTIONS);
  EXPECT_NE(std::get<std::string>(info(CL_PROGRAM_BUILD_LOG)).find("\"-w\""), std::string::npos);
  EXPECT_EQ(fake.calls("clGetProgramBuildInfo"), asked);
}

TEST_F(Builds, WithACallbackTheLoopGoesOn) {
  std::promise<void> loopHasRun;
  fake.duringBuild = [&] { loopHasRun.get_future().wait(); };
  std::vector<double> statuses;
  program->build({}, {}, [&] { statuses.push_back(status()); });
  EXPECT_EQ(errorOf([&] { program->build({}, {}, {}); }), CL_INVALID_OPERATION);
  loop.post([&] {
    statuses.push_back(status());
    loopHasRun.set_value();
  });
  loop.run();
  EXPECT_EQ(statuses, (std::vector<double>{CL_BUILD_IN_PROGRESS, CL_BUILD_SUCCESS}));
}

TEST_F(Builds, ABlockingOneCanBeInterrupted) {
  const auto mayFinish = std::make_shared<std::promise<void>>();
  fake.duringBuild = [this, mayFinish] {
    loop.inbox()->interrupt();
    mayFinish->get_future().wait();
  };
  EXPECT_THROW(program->build({}, {}, {}), base::Interrupted);
  EXPECT_EQ(status(), CL_BUILD_IN_PROGRESS);
  mayFinish->set_value();
}

}  // namespace
}  // namespace webcl::testing
