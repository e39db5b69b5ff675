#pragma once

#include "compute/context.h"

namespace webcl::compute {

class Sampler final : public ContextMember {
 public:
  struct Modes {
    bool normalizedCoordinates;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
  };

  Sampler(Context& context, const Modes& modes);

  const Handle<cl_sampler>& handle() const { return handle_; }
  const Modes& modes() const { return modes_; }
  InfoValue info(Api api, cl_uint name) const;

 private:
  void dispose() override { handle_ = nullptr; }

  Modes modes_;
  Handle<cl_sampler> handle_;
};

}  // namespace webcl::compute
