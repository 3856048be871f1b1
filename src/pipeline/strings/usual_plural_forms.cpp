#include "pipeline/strings/usual_plural_forms.hpp"

#include "content/translation/languages.hpp"

#include <array>
#include <string>

namespace troupe::formats {
namespace {

struct UsualForms {
    std::string_view languages;
    std::string_view rule;
};

// As gettext and its editors have them.
constexpr std::array<UsualForms, 17> usual_forms{{
    {" id ja jv km ko lo ms my th vi yue zh ", "nplurals=1; plural=0;"},
    {" af az bg ca da de el en eo es et eu fi fo fy gl he hu it ka kk ky mn nb ne nl nn no pt sq "
     "sv sw ta te tr ur uz ",
     "nplurals=2; plural=(n != 1);"},
    {" am bn fa fr gu hi hy kn pt_BR ", "nplurals=2; plural=(n > 1);"},
    {" fil tl ", "nplurals=2; plural=(n%10==4 || n%10==6 || n%10==9);"},
    {" is mk ", "nplurals=2; plural=(n%10!=1 || n%100==11);"},
    {" be bs hr ru sr uk ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && "
                            "(n%100<10 || n%100>=20) ? 1 : 2);"},
    {" pl ",
     "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" cs sk ", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {" lt ",
     "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" lv ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);"},
    {" ro ", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {" sl ", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
    {" gd ", "nplurals=4; plural=(n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>2 && n<20 ? 2 : 3);"},
    {" ga ", "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4);"},
    {" mt ", "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n==0 || (n%100>=3 && n%100<=10) ? 2 : "
             "n%100>=11 && n%100<=19 ? 3 : 4);"},
    {" cy ", "nplurals=6; plural=(n<4 ? n : n==6 ? 4 : 5);"},
    {" ar ", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : "
             "n%100>=11 ? 4 : 5);"},
}};

} // namespace

std::optional<std::string_view> usual_plural_forms(std::string_view tag) {
    for (; !tag.empty(); tag = detail::broader_language(tag)) {
        const std::string word = ' ' + std::string(tag) + ' ';
        for (const auto& [languages, rule] : usual_forms) {
            if (languages.find(word) != std::string_view::npos) return rule;
        }
    }
    return {};
}

} // namespace troupe::formats
