#include "export/web_page.hpp"

#include "project.hpp"
#include "substitute.hpp"

#include "core/files.hpp"
#include "formats/compression.hpp"

namespace troupe::tool {

std::string web_page(const PageFacts& facts, std::string_view runtime, std::string_view program,
                     std::string_view pack) {
    const Path folder = shared_folder() / "web";
    std::string scripts;
    for (const char* file :
         {"devices.js", "display.js", "speaker.js", "storage.js", "typing.js", "page.js"})
        scripts += read_file(folder / file);
    const Substitutions as_text{{"&", "&amp;"}, {"<", "&lt;"}};
    return substitute(
        read_file(folder / "page.html"),
        {{"{{name}}", substitute(facts.title, as_text)},
         {"{{icon}}", formats::to_base64(facts.icon_png)},
         {"{{licenses}}", substitute(facts.licenses, as_text)},
         {"{{program}}", formats::to_base64(formats::deflated(program, true))},
         {"{{assets}}", formats::to_base64(pack)},
         {"{{runtime}}", substitute(runtime, {{"</script", "<\\/script"}, {"<!--", "<\\!--"}})},
         {"{{scripts}}", scripts}});
}

} // namespace troupe::tool
