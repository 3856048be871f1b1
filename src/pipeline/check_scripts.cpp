#include "pipeline/check_scripts.hpp"

#include "core/files.hpp"
#include "formats/ignore_rules.hpp"
#include "pipeline/check_script_markup.hpp"

#include <troupe/yarn/script.hpp>

#include <algorithm>
#include <iterator>
#include <map>

namespace troupe::formats {
namespace {

using YarnFindings = std::vector<YarnFinding>;

bool is_yarn_file(const Path& file) { return has_ending(file, ".yarn"); }

/// Whether a line of that file that is wrong in one project is right in a wider one.
bool mends_any(const std::string& name, const YarnFindings& narrow, const YarnFindings& wide) {
    if (wide.size() >= max_yarn_findings) return false;
    return std::ranges::any_of(narrow, [&](const YarnFinding& wrong) {
        return wrong.file == name && std::ranges::none_of(wide, [&](const YarnFinding& still) {
                   return still.file == name && still.line == wrong.line;
               });
    });
}

class ScriptChecker {
public:
    /// A file is checked among those beside it.
    explicit ScriptChecker(const Path& path) {
        std::error_code ignored;
        const bool is_folder = std::filesystem::is_directory(path, ignored);
        const Path root = (is_folder ? path : path.parent_path()) / ".";
        std::set<Path> files = is_folder ? IgnoreRules(path).files_under(path) : std::set{path};
        if (!is_folder) {
            IgnoreRules rules(root);
            for (const auto& entry : std::filesystem::directory_iterator(root, ignored)) {
                const Path name = entry.path().filename();
                if (!is_hidden(entry.path()) && name != path.filename() && !rules.find(name))
                    files.insert(entry.path());
            }
        }
        root_ = folder_of((root / "file").lexically_normal().generic_string());
        // A file that cannot be read has that in its report already.
        Findings unread(Findings::Mode::collect);
        for (const Path& file : files) {
            if (!is_yarn_file(file)) continue;
            const std::string name = file.lexically_normal().generic_string();
            unread.attempt([&] { files_.push_back({name, read_file(file)}); });
        }
    }

    /// They may be of other files too.
    YarnFindings findings_for(const std::string& name) {
        const auto file = std::ranges::find(files_, name, &YarnFile::name);
        if (file == files_.end()) return {};
        YarnFindings findings = of_smallest_project(*file);
        std::ranges::move(check_script_markup(*file), std::back_inserter(findings));
        return findings;
    }

private:
    /// The smallest that has all that the file needs.
    YarnFindings of_smallest_project(const YarnFile& file) {
        const std::string& name = file.name;
        YarnFindings best = check_yarn({&file, 1});
        bool is_alone = true;
        for (std::string folder = name; !best.empty() && folder.size() > root_.size();) {
            folder = folder_of(folder);
            if (!mends_any(name, best, of_folder(folder))) continue;
            best = of_folder(folder);
            is_alone = false;
        }
        if (!is_alone) return best;
        if (std::ranges::none_of(best, &YarnFinding::is_fault))
            std::ranges::move(clashes_of(name), std::back_inserter(best));
        // A slip may be for a variable that a neighbour sets.
        std::ranges::copy_if(
            of_folder(folder_of(name)), std::back_inserter(best),
            [&](const YarnFinding& each) { return each.file == name && !each.is_fault; });
        return best;
    }

    /// With its last slash, or empty.
    static std::string folder_of(const std::string& name) {
        return name.substr(0, name.size() < 2 ? 0 : name.rfind('/', name.size() - 2) + 1);
    }

    const YarnFindings& of_folder(const std::string& folder) {
        const auto [entry, is_new] = folders_.try_emplace(folder);
        if (is_new) {
            std::vector<YarnFile> project;
            std::ranges::copy_if(files_, std::back_inserter(project), [&](const YarnFile& file) {
                return file.name.starts_with(folder);
            });
            entry->second = check_yarn(project);
        }
        return entry->second;
    }

    YarnFindings clashes_of(const std::string& name) {
        for (const YarnFinding& clash : of_folder(folder_of(name))) {
            if (clash.file != name || !clash.is_fault) continue;
            return {{name, clash.line, "its folder cannot be loaded as one project: " + clash.words,
                     false}};
        }
        return {};
    }

    std::string root_;
    std::vector<YarnFile> files_;
    std::map<std::string, YarnFindings> folders_;
};

} // namespace

void check_scripts(const Path& path, std::vector<FileReport>& reports) {
    std::map<std::string, FileReport*> scripts;
    for (FileReport& report : reports) {
        if (is_yarn_file(report.file)) scripts[report.file.generic_string()] = &report;
    }
    if (scripts.empty()) return;
    ScriptChecker checker(path);
    for (const auto& [name, report] : scripts) {
        report->kind = "dialogue";
        for (const YarnFinding& finding : checker.findings_for(name)) {
            const auto other = scripts.find(finding.file);
            FileReport& owner = other != scripts.end() ? *other->second : *report;
            std::vector<std::string>& list = finding.is_fault ? owner.faults : owner.notes;
            if (std::ranges::count(list, finding.message()) == 0) list.push_back(finding.message());
        }
    }
}

void refuse_broken_scripts(const Path& folder) {
    std::vector<FileReport> reports;
    for (const Path& file : IgnoreRules(folder).files_under(folder))
        reports.push_back({file.lexically_normal()});
    check_scripts(folder, reports);
    for (const FileReport& report : reports) {
        if (!report.faults.empty())
            throw Error(report.faults.front() + IgnoreRules::cure_for(folder, report.file));
    }
}

} // namespace troupe::formats
