#include "session/compilations.hpp"

#include <utility>

namespace warpbook::session {
namespace {

ListingSource listingSourceOf(const Page& page, const report::Device& device) {
  return {page.lesson->recipe.root, page.edits(), device};
}

}  // namespace

const Listing* Compilations::listing(const Page& page, const report::Device& device,
                                     const std::string& kernelFile) const {
  const auto found = listings_.find(kernelFile);
  if (found == listings_.end() || listed_ != listingSourceOf(page, device)) return nullptr;
  return found->second->result();
}

void Compilations::makeListing(const Page& page, const report::Device& device,
                               const std::string& kernelFile) {
  const ListingSource source = listingSourceOf(page, device);
  if (std::exchange(listed_, source) != source) listings_.clear();
  if (!listings_.contains(kernelFile))
    listings_[kernelFile] = backend_.listKernel(source, kernelFile);
}

void Compilations::compileAhead(const Pages& pages, const report::Device& device) {
  if (ahead_ || !device.host.empty()) return;
  const std::vector<Page>& all = pages.all();
  std::vector<report::Recipe> recipes;
  for (std::size_t ahead = 1; ahead < all.size(); ++ahead) {
    const course::Lesson& lesson = *all[(pages.openIndex() + ahead) % all.size()].lesson;
    if (!lesson.isAssignment) recipes.push_back(lesson.recipe);
  }
  aheadFor_ = device;
  ahead_ = backend_.compileAhead(recipes, device);
}

void Compilations::keepOnlyFor(const report::Device& device) {
  if (aheadFor_ != device) ahead_.reset();
  if (listed_.device != device) listings_.clear();
}

}  // namespace warpbook::session
