#include "compute/driver_signatures.h"

#include <map>

namespace webcl::compute {
namespace {

using Kind = Parameter::Kind;

// Drivers differ: "unsigned int*", "const uint *", "__read_only image2d_t".
std::string normalTypeName(std::string spelling) {
  std::erase(spelling, '*');
  std::vector<std::string> words = base::split(spelling, ' ');
  std::erase_if(words, [](const std::string& word) {
    return word == "const" || word == "volatile" || word == "restrict" || word == "signed" ||
           word.starts_with("__");
  });
  if (words.empty() || words.front() != "unsigned") return base::join(words, " ");
  return "u" + (words.size() > 1 ? words[1] : "int");
}

Kind kindOf(const Parameter& parameter) {
  if (parameter.typeName == "image2d_t") return Kind::Image2D;
  if (parameter.typeName == "image3d_t") return Kind::Image3D;
  if (parameter.typeName == "sampler_t") return Kind::Sampler;
  if (parameter.accessQualifier != "none") return Kind::Unsupported;
  if (parameter.addressQualifier == "local") return Kind::Local;
  if (parameter.addressQualifier != "private") return Kind::Buffer;
  return numberTypeNamed(parameter.typeName) ? Kind::Number : Kind::Unsupported;
}

void classify(Parameter& parameter) {
  parameter.kind = kindOf(parameter);
  if (parameter.kind == Kind::Number) parameter.number = *numberTypeNamed(parameter.typeName);
}

Parameter readParameter(const Driver& driver, cl_kernel kernel, cl_uint index) {
  constexpr std::array kAddressQualifiers{"global", "local", "constant", "private"};
  constexpr std::array kAccessQualifiers{"read_only", "write_only", "read_write", "none"};
  const auto& ask = driver.clGetKernelArgInfo;
  Parameter parameter;
  parameter.name = ask.text(kernel, index, CL_KERNEL_ARG_NAME);
  parameter.typeName = normalTypeName(ask.text(kernel, index, CL_KERNEL_ARG_TYPE_NAME));
  parameter.accessQualifier =
      kAccessQualifiers.at(ask.value<cl_uint>(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER) -
                           CL_KERNEL_ARG_ACCESS_READ_ONLY);
  // OpenCL 1.2 calls an image global; the Khronos suite wants private.
  const bool isImage = parameter.accessQualifier != "none";
  const auto address = ask.value<cl_uint>(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  parameter.addressQualifier =
      isImage ? "private" : kAddressQualifiers.at(address - CL_KERNEL_ARG_ADDRESS_GLOBAL);
  classify(parameter);
  return parameter;
}

std::vector<Handle<cl_kernel>> kernelsOf(Driver& driver, cl_program program) {
  cl_uint count = 0;
  driver.clCreateKernelsInProgram(program, 0, nullptr, &count);
  std::vector<cl_kernel> raw(count);
  if (count > 0) driver.clCreateKernelsInProgram(program, count, raw.data(), nullptr);
  std::vector<Handle<cl_kernel>> kernels;
  kernels.reserve(count);
  for (cl_kernel kernel : raw) kernels.push_back(driver.adopt(kernel));
  return kernels;
}

// A driver gives a typedef's name and not its meaning. So we have its compiler work that out as a
// constant, and read the constant back as the required group size of an empty kernel.
class TypeProbe {
 public:
  TypeProbe() {
    for (const NumberType& type : allNumberTypes()) candidates_.push_back(type.name());
    candidates_.emplace_back("sampler_t");
  }

  std::string source(const std::string& typeName, size_t index) const {
    std::string text = base::concat("\nenum { ", name(index), "_type = 1");
    for (size_t candidate = 0; candidate < candidates_.size(); ++candidate) {
      const std::string& other = candidates_[candidate];
      const char* extension = other.starts_with("double") ? "cl_khr_fp64"
                              : other.starts_with("half") ? "cl_khr_fp16"
                                                          : "__OPENCL_VERSION__";
      text +=
          base::concat("\n#if defined(", extension, ") && !defined(", other, ")\n+ ", candidate + 1,
                       " * __builtin_types_compatible_p(", typeName, ", ", other, ")\n#endif");
    }
    return base::concat(text, "\n};\n__kernel __attribute__((reqd_work_group_size(", name(index),
                        "_type, sizeof(", typeName, ") % ", kBase, " + 1, sizeof(", typeName,
                        ") / ", kBase, " + 1))) void ", name(index), "(int unused) {}\n");
  }

  void read(Driver& driver, cl_program program, cl_device_id device, size_t index,
            Parameter& parameter) const {
    const Handle<cl_kernel> kernel =
        driver.create(driver.clCreateKernel, program, name(index).c_str());
    const auto answer = driver.clGetKernelWorkGroupInfo.value<std::array<size_t, 3>>(
        kernel.get(), device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (answer[0] > 1) {
      parameter.typeName = candidates_.at(answer[0] - 2);
      return classify(parameter);
    }
    parameter.kind = Kind::Structure;
    parameter.structureSize = answer[1] - 1 + (answer[2] - 1) * kBase;
  }

 private:
  static constexpr size_t kBase = 32;
  static std::string name(size_t index) { return base::concat("webcl_probe_", index); }

  std::vector<std::string> candidates_;
};

void resolveNamedTypes(Driver& driver, cl_device_id device, const Rebuild& rebuild,
                       std::vector<Signature>& signatures) {
  std::map<std::string, std::vector<Parameter*>> unknown;
  for (Signature& signature : signatures) {
    for (Parameter& parameter : signature.parameters) {
      if (parameter.kind != Kind::Unsupported) continue;
      if (parameter.accessQualifier == "none") {
        unknown[parameter.typeName].push_back(&parameter);
      } else if (!parameter.typeName.starts_with("image")) {
        parameter.kind = Kind::Image2D;  // under another name, which cannot be asked about
      }
    }
  }
  if (unknown.empty()) return;

  const TypeProbe probe;
  std::string appendix;
  size_t index = 0;
  for (const auto& [typeName, parameters] : unknown) appendix += probe.source(typeName, index++);
  const Handle<cl_program> program = rebuild(appendix);
  if (!program) return;
  index = 0;
  for (const auto& [typeName, parameters] : unknown) {
    for (Parameter* parameter : parameters) {
      probe.read(driver, program.get(), device, index, *parameter);
    }
    ++index;
  }
}

}  // namespace

std::vector<std::string> kernelsWithoutParameters(Driver& driver, cl_program program) {
  std::vector<std::string> names;
  for (const Handle<cl_kernel>& kernel : kernelsOf(driver, program)) {
    if (driver.clGetKernelInfo.value<cl_uint>(kernel.get(), CL_KERNEL_NUM_ARGS) > 0) continue;
    names.push_back(driver.clGetKernelInfo.text(kernel.get(), CL_KERNEL_FUNCTION_NAME));
  }
  return names;
}

std::vector<Signature> readSignatures(Driver& driver, cl_program program, cl_device_id device,
                                      const Rebuild& rebuild) {
  std::vector<Signature> signatures;
  for (const Handle<cl_kernel>& kernel : kernelsOf(driver, program)) {
    Signature& signature = signatures.emplace_back();
    signature.name = driver.clGetKernelInfo.text(kernel.get(), CL_KERNEL_FUNCTION_NAME);
    const auto count = driver.clGetKernelInfo.value<cl_uint>(kernel.get(), CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index) {
      signature.parameters.push_back(readParameter(driver, kernel.get(), index));
    }
  }
  resolveNamedTypes(driver, device, rebuild, signatures);
  return signatures;
}

}  // namespace webcl::compute
