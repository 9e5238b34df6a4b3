#include "simulator/api/fat_binary/fat_binary.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fatbinary_section.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>

#include "simulator/types/errors.hpp"
#include "simulator/types/sizes.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::string_view kContainerMagic = "\x50\xED\x55\xBA";
constexpr std::string_view kWrapperMagic = "\xB1\x43\x62\x46";
constexpr std::uint16_t kPtxEntry = 1;
constexpr std::string_view kElfMagic = ELFMAG;
constexpr std::string_view kZstdMagic = "\x28\xB5\x2F\xFD";
constexpr std::size_t kPlainBytesOffset = 56;  // in the header of a compressed entry
constexpr std::uint64_t kMostPlainBytes = 256 << 20;
constexpr Elf64_Word kPtxSection = SHT_LOUSER + 0x505458;

struct ContainerHeader {
  std::uint32_t magic;
  std::uint16_t version;
  std::uint16_t headerBytes;
  std::uint64_t payloadBytes;
};

struct EntryHeader {
  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t headerBytes;
  std::uint64_t payloadBytes;
  std::uint32_t compressedBytes;  // 0 if plain
  std::uint32_t unused[2];
  std::uint32_t architecture;
};

// Removes a header and its payload from the front of `rest`, and returns the payload.
template <class Header>
std::optional<std::string_view> takeRecord(std::string_view& rest, Header& header) {
  if (rest.size() < sizeof header) return std::nullopt;
  rest.copy(reinterpret_cast<char*>(&header), sizeof header);
  if (header.headerBytes < sizeof header || header.headerBytes > rest.size()) return std::nullopt;
  if (header.payloadBytes > rest.size() - header.headerBytes) return std::nullopt;
  const std::string_view payload = rest.substr(header.headerBytes, header.payloadBytes);
  rest.remove_prefix(header.headerBytes + header.payloadBytes);
  return payload;
}

// Zeros where the bytes run out.
template <class Value>
Value readAt(std::string_view bytes, std::uint64_t offset) {
  Value value{};
  if (offset < bytes.size()) bytes.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

// Compressed code is rare here, so the system's libraries are looked for only when it is met.
template <class Function>
Function* findIn(const char* library, const char* name) {
  void* const handle = dlopen(library, RTLD_NOW);
  if (handle == nullptr) throw Unsupported(kCompressedCode);
  return reinterpret_cast<Function*>(dlsym(handle, name));
}

std::optional<std::string> decompress(std::string_view packed, std::uint64_t plainBytes) {
  if (plainBytes > kMostPlainBytes || packed.size() > kMostPlainBytes) return std::nullopt;
  // Not filled, so that a damaged header which claims a great size costs no time.
  const auto plain = std::make_unique_for_overwrite<char[]>(plainBytes);
  std::uint64_t written = 0;
  if (packed.starts_with(kZstdMagic)) {
    using Unpack = std::size_t(void*, std::size_t, const void*, std::size_t);
    written = findIn<Unpack>("libzstd.so.1", "ZSTD_decompress")(plain.get(), plainBytes,
                                                                packed.data(), packed.size());
  } else {
    written = findIn<int(const char*, char*, int, int)>("liblz4.so.1", "LZ4_decompress_safe")(
        packed.data(), plain.get(), static_cast<int>(packed.size()), static_cast<int>(plainBytes));
  }
  if (written != plainBytes) return std::nullopt;
  return std::string(plain.get(), plainBytes);
}

// Neither magic number holds a zero, so this never reads beyond the end of a short text.
std::string_view firstBytes(const void* start) {
  const auto* text = static_cast<const char*>(start);
  return {text, strnlen(text, 4)};
}

}  // namespace

std::string_view imageAt(const void* image) {
  if (firstBytes(image) == kWrapperMagic) {
    image = static_cast<const __fatBinC_Wrapper_t*>(image)->data;
  }
  if (firstBytes(image) == kElfMagic) {
    Elf64_Ehdr header{};
    std::memcpy(&header, image, sizeof header);
    const std::uint64_t tableEnd = header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
    return {static_cast<const char*>(image), std::max(tableEnd, sizeof header)};
  }
  if (firstBytes(image) != kContainerMagic) return static_cast<const char*>(image);
  ContainerHeader header{};
  std::memcpy(&header, image, sizeof header);
  return {static_cast<const char*>(image), header.headerBytes + header.payloadBytes};
}

std::vector<std::string_view> imagesAt(const void* image) {
  const auto* wrapper = static_cast<const __fatBinC_Wrapper_t*>(image);
  if (firstBytes(image) != kWrapperMagic || wrapper->version != FATBINC_LINK_VERSION)
    return {imageAt(image)};
  std::vector<std::string_view> images;
  for (auto* const* each = static_cast<void* const*>(wrapper->filename_or_fatbins);
       *each != nullptr; ++each) {
    images.push_back(imageAt(*each));
  }
  return images;
}

bool isCubin(std::string_view image) { return image.starts_with(kElfMagic); }

bool isFatBinary(std::string_view image) { return image.starts_with(kContainerMagic); }

std::optional<std::string> ptxInFatBinary(std::string_view image, int capability) {
  ContainerHeader container{};
  std::string_view rest = takeRecord(image, container).value_or("");

  std::string_view best;  // and all that follows it
  std::uint32_t bestArchitecture = 0;
  bool hasMachineCode = false;
  EntryHeader entry{};
  for (std::string_view start = rest; takeRecord(rest, entry); start = rest) {
    if (entry.architecture > static_cast<std::uint32_t>(capability)) continue;
    if (entry.kind != kPtxEntry) {
      hasMachineCode = true;
    } else if (entry.architecture >= bestArchitecture) {
      best = start;
      bestArchitecture = entry.architecture;
    }
  }
  if (best.empty() && hasMachineCode) throw Unsupported(kMachineCode);
  if (best.empty()) return std::nullopt;

  const auto plainBytes = readAt<std::uint64_t>(best, kPlainBytesOffset);
  const std::string_view payload = *takeRecord(best, entry);
  std::optional<std::string> text =
      entry.compressedBytes != 0 ? decompress(payload.substr(0, entry.compressedBytes), plainBytes)
                                 : std::string(payload);
  if (text) text->resize(std::min(text->find('\0'), text->size()));
  return text;
}

// The texts, each with its terminating zero, and then a longer copy of the table of sections.
std::string cubinWithPtx(std::string_view cubin, const std::vector<std::string>& texts) {
  std::string image(isCubin(cubin) ? cubin : kElfMagic);
  image.resize(std::max(image.size(), sizeof(Elf64_Ehdr)));
  auto header = readAt<Elf64_Ehdr>(image, 0);
  std::string table =
      image.substr(std::min(header.e_shoff, image.size()), header.e_shnum * sizeof(Elf64_Shdr));
  table.resize(table.size() - table.size() % sizeof(Elf64_Shdr));  // if the cubin is cut short
  Elf64_Shdr section{.sh_type = kPtxSection, .sh_offset = image.size(), .sh_addralign = 1};
  for (const std::string& text : texts) {
    image.append(text.c_str(), text.size() + 1);
  }
  section.sh_size = image.size() - section.sh_offset;
  image.resize(roundUp(image.size(), alignof(Elf64_Shdr)));
  header.e_shoff = image.size();
  header.e_shnum = table.size() / sizeof section + 1;
  image += table;
  image.append(reinterpret_cast<const char*>(&section), sizeof section);
  std::memcpy(image.data(), &header, sizeof header);
  return image;
}

std::vector<std::string> ptxInCubin(std::string_view image) {
  const auto header = readAt<Elf64_Ehdr>(image, 0);
  const auto last =
      readAt<Elf64_Shdr>(image, header.e_shoff + (header.e_shnum - 1) * sizeof(Elf64_Shdr));
  if (last.sh_type != kPtxSection || last.sh_offset > image.size()) throw Unsupported(kMachineCode);
  std::vector<std::string> texts;
  for (std::string_view rest = image.substr(last.sh_offset, last.sh_size); !rest.empty();) {
    texts.emplace_back(rest.substr(0, rest.find('\0')));
    rest.remove_prefix(std::min(texts.back().size() + 1, rest.size()));
  }
  return texts;
}

}  // namespace warpbook::simulator
