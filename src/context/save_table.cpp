#include <troupe/context/save_table.hpp>

#include <algorithm>
#include <array>

namespace troupe::detail {

/// Of an AVL tree.
struct SaveNode {
    using Link = std::shared_ptr<SaveNode>;

    std::shared_ptr<const SaveTable::Entry> entry; // apart, so that a copy of a node copies no text
    std::array<Link, 2> children{};                // the earlier and the later
    std::uint32_t size = 1;
    int height = 1;
};

namespace {

using Link = SaveNode::Link;

int height_of(const Link& node) { return node ? node->height : 0; }
std::uint32_t size_of(const Link& node) { return node ? node->size : 0; }

/// The node, which is first copied if another table has it too.
SaveNode& own(Link& node) {
    if (node.use_count() != 1) node = std::make_shared<SaveNode>(*node);
    return *node;
}

void measure(SaveNode& node) {
    node.size = 1 + size_of(node.children[0]) + size_of(node.children[1]);
    node.height = 1 + std::max(height_of(node.children[0]), height_of(node.children[1]));
}

/// Puts the child on that side in the place of its parent.
void rotate(Link& top, std::size_t side) {
    Link child = std::move(own(top).children[side]);
    top->children[side] = std::move(own(child).children[1 - side]);
    measure(*top);
    child->children[1 - side] = std::move(top);
    measure(*child);
    top = std::move(child);
}

void rebalance(Link& top) {
    const int lean = height_of(top->children[1]) - height_of(top->children[0]);
    if (std::abs(lean) < 2) return measure(*top);
    const std::size_t side = lean > 0 ? 1 : 0;
    Link& taller = top->children[side];
    if (height_of(taller->children[1 - side]) > height_of(taller->children[side]))
        rotate(taller, 1 - side);
    rotate(top, side);
}

void put_below(Link& top, std::shared_ptr<const SaveTable::Entry> entry) {
    if (!top) {
        top = std::make_shared<SaveNode>(SaveNode{std::move(entry)});
    } else if (const int order = entry->first.compare(top->entry->first); order == 0) {
        own(top).entry = std::move(entry);
    } else {
        put_below(own(top).children[order > 0 ? 1 : 0], std::move(entry));
        rebalance(top);
    }
}

void erase_below(Link& top, std::string_view key) {
    if (!top) return;
    SaveNode& node = own(top);
    if (const int order = key.compare(node.entry->first); order != 0) {
        erase_below(node.children[order > 0 ? 1 : 0], key);
    } else if (node.children[1]) {
        const SaveNode* next = node.children[1].get();
        while (next->children[0]) next = next->children[0].get();
        node.entry = next->entry;
        erase_below(node.children[1], node.entry->first);
    } else {
        top = Link(node.children[0]);
        return;
    }
    rebalance(top);
}

/// What is left of a walk through a tree. It opens a subtree only when asked to.
class TreeWalk {
public:
    struct Part {
        const SaveNode* node = nullptr; // null at the end
        int height = 0;                 // of the whole subtree, or 0 for its node's entry alone

        bool operator==(const Part&) const = default;
    };

    explicit TreeWalk(const Link& root) { push(root); }

    Part next() const { return parts_.empty() ? Part() : parts_.back(); }
    void skip() { parts_.pop_back(); }
    void open() {
        const SaveNode* node = next().node;
        skip();
        push(node->children[1]);
        parts_.push_back({node, 0});
        push(node->children[0]);
    }

private:
    void push(const Link& subtree) {
        if (subtree) parts_.push_back({subtree.get(), subtree->height});
    }

    std::vector<Part> parts_;
};

} // namespace

const SaveTable::Entry& SaveTable::Iterator::operator*() const { return *ahead_.back()->entry; }

SaveTable::Iterator& SaveTable::Iterator::operator++() {
    const SaveNode* node = ahead_.back()->children[1].get();
    for (ahead_.pop_back(); node != nullptr; node = node->children[0].get()) ahead_.push_back(node);
    return *this;
}

SaveTable::Iterator SaveTable::Iterator::operator++(int) {
    Iterator before = *this;
    ++*this;
    return before;
}

SaveTable::Iterator SaveTable::lower_bound(std::string_view key) const {
    Iterator at;
    at.root_ = root_;
    for (const SaveNode* node = root_.get(); node != nullptr;) {
        const bool is_before = node->entry->first < key;
        if (!is_before) at.ahead_.push_back(node);
        node = node->children[is_before ? 1 : 0].get();
    }
    return at;
}

std::size_t SaveTable::size() const { return size_of(root_); }

bool SaveTable::operator==(const SaveTable& other) const {
    return size() == other.size() && std::equal(begin(), end(), other.begin());
}

const SaveTable::Stored* SaveTable::value_of(std::string_view key) const {
    for (const SaveNode* node = root_.get(); node != nullptr;) {
        const int order = key.compare(node->entry->first);
        if (order == 0) return &node->entry->second;
        node = node->children[order > 0 ? 1 : 0].get();
    }
    return nullptr;
}

void SaveTable::set(std::string_view key, Stored value) {
    put_below(root_, std::make_shared<const Entry>(key, std::move(value)));
}

void SaveTable::erase(std::string_view key) { erase_below(root_, key); }

void SaveTable::for_each_change(
    const SaveTable& older,
    const std::function<void(const std::string&, const Stored*)>& visit) const {
    TreeWalk before(older.root_);
    TreeWalk after(root_);
    while (before.next().node != nullptr || after.next().node != nullptr) {
        const auto [was, now] = std::pair(before.next(), after.next());
        if (was != now && std::max(was.height, now.height) > 0) {
            (was.height > now.height ? before : after).open();
            continue;
        }
        const Entry* old = was.node != nullptr ? was.node->entry.get() : nullptr;
        const Entry* entry = now.node != nullptr ? now.node->entry.get() : nullptr;
        if (entry == nullptr || (old != nullptr && old->first < entry->first)) {
            visit(old->first, nullptr); // NOLINT(*NonNullParamChecker): one of them is there
            before.skip();
            continue;
        }
        if (old != entry) visit(entry->first, &entry->second);
        if (old != nullptr && old->first == entry->first) before.skip();
        after.skip();
    }
}

} // namespace troupe::detail
