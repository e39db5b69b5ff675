#include "compute/sampler.h"

namespace webcl::compute {
namespace {

constexpr InfoRow<Sampler> kSamplerInfo[] = {
    {CL_SAMPLER_CONTEXT, contextOf},
    {CL_SAMPLER_NORMALIZED_COORDS,
     [](auto& sampler, cl_uint) -> InfoValue { return sampler.modes().normalizedCoordinates; }},
    {CL_SAMPLER_ADDRESSING_MODE,
     [](auto& sampler, cl_uint) { return number(sampler.modes().addressing); }},
    {CL_SAMPLER_FILTER_MODE, [](auto& sampler, cl_uint) { return number(sampler.modes().filter); }},
    {CL_SAMPLER_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
};

}  // namespace

Sampler::Sampler(Context& context, const Modes& modes)
    : ContextMember({CL_INVALID_SAMPLER, "sampler"}, context), modes_(modes) {
  cl_context contextHandle = context.handle().get();
  // ADDRESS_NONE promises nothing outside the image, so clamping keeps its meaning and is safe.
  const bool unchecked = modes.addressing == CL_ADDRESS_NONE && !runtime().strict();
  const cl_addressing_mode addressing = unchecked ? CL_ADDRESS_CLAMP_TO_EDGE : modes.addressing;
  const bool repeats = addressing == CL_ADDRESS_REPEAT || addressing == CL_ADDRESS_MIRRORED_REPEAT;
  if (!repeats && addressing != CL_ADDRESS_CLAMP && addressing != CL_ADDRESS_CLAMP_TO_EDGE) {
    fail(CL_INVALID_VALUE, nameOf(addressing), " is not an addressing mode of WebCL");
  }
  if (modes.filter != CL_FILTER_NEAREST && modes.filter != CL_FILTER_LINEAR) {
    fail(CL_INVALID_VALUE, "filterMode must be FILTER_NEAREST or FILTER_LINEAR, not ",
         nameOf(modes.filter));
  }
  if (repeats && !modes.normalizedCoordinates) {
    fail(CL_INVALID_VALUE, nameOf(addressing), " needs normalized coordinates");
  }
  Driver& driver = runtime().driver();
  Samplers& samplers = *context.samplers();
  const Samplers::key_type key{modes.normalizedCoordinates, addressing, modes.filter};
  if (!samplers.contains(key)) {
    samplers[key] = driver.create(driver.clCreateSampler, contextHandle,
                                  modes.normalizedCoordinates, addressing, modes.filter);
  }
  handle_ = samplers.at(key);
}

InfoValue Sampler::info(Api api, cl_uint name) const {
  requireLive();
  return query(kSamplerInfo, *this, audience(api), name);
}

}  // namespace webcl::compute
