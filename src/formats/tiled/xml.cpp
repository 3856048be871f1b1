#include "formats/tiled/xml.hpp"

#include "core/files.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace troupe::formats::tiled {
namespace {

using Json = nlohmann::json;

class Translator {
public:
    Translator(const std::filesystem::path& file, std::string_view text) : file_(file) {
        for (auto at = text.find('\n'); at != std::string_view::npos;
             at = text.find('\n', at + 1)) {
            line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
        }
    }

    [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view why) const {
        throw Error(
            fmt::format("{}:{}: {}", one_line(file_.generic_string()), line_at(offset), why));
    }

    // Recursion is safe: `depth` bounds it.
    Json translate(pugi::xml_node element, int depth) const {
        if (depth > 90) fail(element.offset_debug(), "nests deeper than the limit of 90 elements");
        Json object = {{"@line", line_at(element.offset_debug())}};
        for (const pugi::xml_attribute attribute : element.attributes()) {
            object[attribute.name()] = attribute.value();
        }
        for (const pugi::xml_node child : element.children()) {
            if (child.type() == pugi::node_element) adopt(object, element.name(), child, depth + 1);
        }
        return object;
    }

private:
    std::ptrdiff_t line_at(std::ptrdiff_t offset) const {
        return std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1;
    }

    // An attribute of the same name must not make the list something else.
    static void append(Json& object, const char* key, Json item) {
        Json& list = object[key];
        if (!list.is_array()) list = Json::array();
        list.push_back(std::move(item));
    }

    void adopt(Json& parent, std::string_view parent_name, pugi::xml_node child, int depth) const {
        const std::string name = child.name();
        if (name == "properties") {
            for (const pugi::xml_node each : child.children("property")) {
                append(parent, "properties", property(each, depth + 1));
            }
        } else if (name == "data") {
            cell_data(parent, child);
        } else if (name == "image") {
            image(parent, child);
        } else if (name == "polygon" || name == "polyline") {
            parent[name] = points(child.attribute("points").value());
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            parent[name] = true;
        } else if (name == "text") {
            parent[name] = translate(child, depth);
            parent[name]["text"] = child.text().get();
        } else if (name == "animation") {
            for (const pugi::xml_node each : child.children("frame")) {
                append(parent, "animation", translate(each, depth + 1));
            }
        } else if (name == "wangsets" || name == "terraintypes") {
            for (const pugi::xml_node each :
                 child.children(name == "wangsets" ? "wangset" : "terrain"))
                append(parent, name == "wangsets" ? "wangsets" : "terrains",
                       translate(each, depth + 1));
        } else if (parent_name == "wangset" && name.starts_with("wang")) {
            // JSON has "wangtiles", but "colors", "edgecolors" and "cornercolors".
            append(parent, (name.substr(name == "wangtile" ? 0 : 4) + "s").c_str(),
                   translate(child, depth));
        } else if (name == "transformations" || name == "tileoffset" || name == "grid" ||
                   parent_name == "template" || (parent_name == "tile" && name == "objectgroup")) {
            parent[name] = translate(child, depth);
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
                   name == "group") {
            Json layer = translate(child, depth);
            layer["type"] = name == "layer" ? "tilelayer" : name;
            append(parent, "layers", std::move(layer));
        } else if (name == "tileset" || name == "tile" || name == "object") {
            append(parent, (name + "s").c_str(), translate(child, depth));
        }
    }

    Json property(pugi::xml_node element, int depth) const {
        Json object = translate(element, depth);
        if (object.contains("value")) return object;
        if (!element.text().empty()) object["value"] = element.text().get();
        for (const pugi::xml_node item : element.children("item")) {
            append(object, "value", property(item, depth + 1));
        }
        return object;
    }

    static Json cells(pugi::xml_node holder, bool encoded) {
        if (encoded) return holder.text().get();
        Json gids = Json::array();
        for (const pugi::xml_node tile : holder.children("tile")) {
            gids.push_back(tile.attribute("gid").as_string("0"));
        }
        return gids;
    }

    void cell_data(Json& layer, pugi::xml_node data) const {
        for (const char* key : {"encoding", "compression"})
            layer[key] = data.attribute(key).value();
        const bool encoded = *data.attribute("encoding").value() != '\0';
        for (const pugi::xml_node element : data.children("chunk")) {
            Json chunk = {{"@line", line_at(element.offset_debug())},
                          {"data", cells(element, encoded)}};
            for (const char* key : {"x", "y", "width", "height"})
                chunk[key] = element.attribute(key).value();
            append(layer, "chunks", std::move(chunk));
        }
        if (!layer.contains("chunks")) layer["data"] = cells(data, encoded);
    }

    static void image(Json& holder, pugi::xml_node element) {
        holder["image"] = element.attribute("source").value();
        holder["transparentcolor"] = element.attribute("trans").value();
        if (const pugi::xml_node data = element.child("data"))
            holder["imagedata"] = data.text().get();
    }

    // "0,0 16,0 16,8"
    static Json points(const std::string& text) {
        Json all = Json::array();
        std::istringstream words(text);
        for (std::string word; words >> word;) {
            const std::size_t comma = std::min(word.find(','), word.size());
            all.push_back({{"x", word.substr(0, comma)},
                           {"y", word.substr(std::min(comma + 1, word.size()))}});
        }
        return all;
    }

    const std::filesystem::path& file_;
    std::vector<std::ptrdiff_t> line_ends_;
};

} // namespace

Node read_document(const std::filesystem::path& file, FileSource& files) {
    std::string text = files.text(file);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) throw Error(one_line(file.generic_string()) + ": is empty");
    if (text[first] != '<') return parse_json(file, text);

    const Translator translator(file, text);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (!parsed) {
        const bool at_end = parsed.offset + 2 >= std::ssize(text);
        translator.fail(parsed.offset, at_end
                                           ? "the XML is cut off"
                                           : "not valid XML: " + lower_case(parsed.description()));
    }
    Json tree = translator.translate(document.document_element(), 0);
    tree["type"] = document.document_element().name();
    return {file, std::move(tree)};
}

} // namespace troupe::formats::tiled
