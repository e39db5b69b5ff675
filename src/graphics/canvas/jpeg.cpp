#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

// This needs FILE and size_t first.
#include <jpeglib.h>
// And this needs the configuration that jpeglib.h reads.
#include <jerror.h>

#include "codecs.h"
#include "pixels.h"

namespace webcl::graphics {
namespace {

// Each scan of a progressive file is a pass over the whole picture. Real ones have about ten.
constexpr int kMaxScans = 100;

// Where libjpeg's failures go. It jumps out of the work, whose locals must need no destructor.
class Failures : public jpeg_error_mgr {
 public:
  Failures() {
    jpeg_std_error(this);
    error_exit = jump;
    emit_message = [](j_common_ptr codec, int) {
      // Other warnings are about flaws that many real files have.
      if (codec->err->msg_code == JWRN_HIT_MARKER) jump(codec);
    };
  }

  template <class Work>
  void guard(const char* subject, const Work& work) {
    if (setjmp(way_) != 0) throw std::runtime_error(std::string(subject) + message_.data());
    work();
  }

 private:
  static void jump(j_common_ptr codec) {
    auto& self = *static_cast<Failures*>(codec->err);
    self.format_message(codec, self.message_.data());
    std::longjmp(self.way_, 1);
  }

  std::jmp_buf way_{};
  std::array<char, JMSG_LENGTH_MAX> message_{};
};

template <class Struct>
struct Codec : Struct {
  Codec() : Struct{} { this->err = &failures; }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<Struct*>(this))); }

  Failures failures;
};

// Files with Adobe's marker, which is nearly all, store the inks inverted.
void inksToRgba(const base::ByteView& pixels, bool inverted) {
  auto* const bytes = reinterpret_cast<uint8_t*>(pixels.data);
  const auto paper = [&](size_t index) { return inverted ? bytes[index] : 255 - bytes[index]; };
  for (size_t at = 0; at < pixels.size; at += kPixelSize) {
    for (size_t ink = at; ink < at + 3; ++ink)
      bytes[ink] = (paper(ink) * paper(at + 3) + 127) / 255;
    bytes[at + 3] = 255;
  }
}

void readScans(jpeg_decompress_struct& jpeg) {
  while (jpeg_consume_input(&jpeg) != JPEG_REACHED_EOI) {
    if (jpeg.input_scan_number > kMaxScans) {
      throw std::runtime_error("the JPEG is over the limit of " + std::to_string(kMaxScans) +
                               " scans");
    }
  }
  jpeg_start_output(&jpeg, jpeg.input_scan_number);
}

}  // namespace

Pixels decodeJpeg(FileView file) {
  Codec<jpeg_decompress_struct> jpeg;
  Pixels pixels;
  jpeg.failures.guard("a broken JPEG: ", [&] {
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(file.data()), file.size());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&jpeg, TRUE);
    pixels = allocatePixels(jpeg.image_width, jpeg.image_height);
    jpeg.out_color_space = jpeg.num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg.buffered_image = jpeg_has_multiple_scans(&jpeg);
    jpeg_start_decompress(&jpeg);
    if (jpeg.buffered_image) readScans(jpeg);
    while (jpeg.output_scanline < jpeg.output_height) {
      auto* row = reinterpret_cast<JSAMPROW>(pixels.rgba.data +
                                             kPixelSize * pixels.width * jpeg.output_scanline);
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
  });
  if (jpeg.out_color_space == JCS_CMYK) inksToRgba(pixels.rgba, jpeg.saw_Adobe_marker);
  const jpeg_marker_struct* marker = jpeg.marker_list;
  return marker == nullptr ? pixels : orient(pixels, {marker->data, marker->data_length});
}

std::vector<std::byte> encodeJpeg(const PixelView& picture, int quality) {
  struct Output : jpeg_destination_mgr {
    std::vector<std::byte> file;
  } output{};
  // A destination of our own, as libjpeg's leaves it unclear what to free after a failure.
  output.empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
    auto& self = *static_cast<Output*>(jpeg->dest);
    const size_t used = self.file.size();
    self.file.resize(2 * used + 4096);
    self.next_output_byte = reinterpret_cast<JOCTET*>(&self.file[used]);
    self.free_in_buffer = self.file.size() - used;
    return TRUE;
  };
  output.init_destination = [](j_compress_ptr jpeg) { jpeg->dest->empty_output_buffer(jpeg); };
  output.term_destination = [](j_compress_ptr) {};

  Codec<jpeg_compress_struct> jpeg;
  std::vector<std::byte> row(kPixelSize * picture.width);
  jpeg.failures.guard("cannot make a JPEG: ", [&] {
    jpeg_create_compress(&jpeg);
    jpeg.dest = &output;
    jpeg.image_width = picture.width;
    jpeg.image_height = picture.height;
    jpeg.input_components = kPixelSize;
    jpeg.in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    // As in browsers, the best quality also keeps the colour of every pixel.
    if (quality == 100) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    while (jpeg.next_scanline < jpeg.image_height) {
      premultiply(&picture.rgba[row.size() * jpeg.next_scanline], row.data(), picture.width, false);
      auto* samples = reinterpret_cast<JSAMPROW>(row.data());
      jpeg_write_scanlines(&jpeg, &samples, 1);
    }
    jpeg_finish_compress(&jpeg);
  });
  output.file.resize(output.file.size() - output.free_in_buffer);
  return std::move(output.file);
}

}  // namespace webcl::graphics
