#include "export/job.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::tool {
namespace {

namespace fs = std::filesystem;

Path export_for_target(const ExportJob& job) {
    if (job.request().web) return export_for_web(job);
    if (job.request().windows) return export_for_windows(job);
    return job.game().is_cart ? export_cart(job) : export_for_linux(job);
}

// Portals look for index.html at the root, so a zip has no folder around its files.
void zip_contents(const Path& folder, const Path& zip) {
    Command names;
    for (const auto& entry : fs::directory_iterator(folder))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    Command command{"cmake", "-E", "chdir",         folder.string(), "cmake", "-E",
                    "tar",   "cf", "../export.zip", "--format=zip",  "--"};
    command.insert(command.end(), names.begin(), names.end());
    if (Child(command).wait() != 0) throw Error("the zip could not be made; see above");
    fs::create_directories(fs::absolute(zip).parent_path());
    fs::copy_file(folder.parent_path() / "export.zip", zip, fs::copy_options::overwrite_existing);
}

// From a fresh folder, so that nothing of an earlier export gets in.
Path export_zip(ExportJob& job) {
    const ExportRequest& request = job.request();
    if (job.game().is_cart) throw Error("a cart is one file, so leave out --zip");
    const char* system = request.web ? "-web" : request.windows ? "-windows" : "-linux";
    Path zip = request.output.empty() ? job.project() / "build/" : Path(request.output);
    if (fs::is_directory(zip) || !zip.has_filename()) zip /= job.game().name + system;
    if (lower_case(zip.extension().string()) != ".zip") zip += ".zip";

    const Path work = job.build_folder("zip");
    fs::remove_all(work);
    job.redirect(work / "files/");
    export_for_target(job);
    zip_contents(work / "files", zip);
    fs::remove_all(work);
    return zip;
}

} // namespace

int export_game(const ExportRequest& request) {
    if (request.web) require_web_tools();
    if (request.windows) require_windows_tools();
    ExportJob job(request);
    say("wrote " + one_line((request.zip ? export_zip(job) : export_for_target(job)).string()));
    return 0;
}

} // namespace troupe::tool
