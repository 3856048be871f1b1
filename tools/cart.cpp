#include "commands.hpp"

#include <troupe/core/error.hpp>

#ifdef TROUPE_CARTS

#include "cart/cart.hpp"
#include "cart/metering.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "studio/workbench.hpp"

#include <troupe/core/names.hpp>

namespace troupe::tool {

int play_cart(const CartRequest& request) {
    const std::filesystem::path path = request.file;
    const std::string name = one_line(request.file);
    if (std::error_code error;
        std::filesystem::file_size(path, error) > carts::most::file_bytes && !error)
        throw Error(name + ": is larger than the 32 MiB that a cart may be");
    Settings settings = carts::cart_settings;
    settings.title = path.stem().string();
    settings.id = "cart " + settings.title;
    settings.assets = path.has_parent_path() ? path.parent_path().string() : ".";
    // As an asset, so that a recording can tell when the cart has changed.
    const std::shared_ptr<Assets> assets = detail::open_assets(settings);
    const std::string& module = assets->bytes(path.filename().string());
    const auto console = at_place(name, [&] { return carts::open_cart(module); });
    return detail::play(settings, assets, detail::maker_of<carts::Cart>(console), request.flags,
                        detail::open_workbench);
}

int embed(const EmbedRequest& request) {
    std::string module = read_file(request.module);
    const std::string assets =
        request.assets.empty() ? "" : carts::encode_assets(carts::gather_assets(request.assets));
    at_place(one_line(request.module), [&] {
        if (!assets.empty()) module = carts::with_assets(module, assets);
        carts::open_cart(module);
    });
    write_file(request.output, module);
    return 0;
}

} // namespace troupe::tool

#else

namespace troupe::tool {

int play_cart(const CartRequest& /*request*/) {
    throw Error(
        "this build has no carts; install wabt, and configure Troupe with -DTROUPE_CARTS=ON");
}
int embed(const EmbedRequest& /*request*/) { return play_cart({}); }

} // namespace troupe::tool

#endif
