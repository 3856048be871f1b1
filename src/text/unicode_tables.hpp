#pragma once

// Written by unicode_tables.pl, from Unicode 14.0.0.

#include "text/break_class.hpp"

#include <string_view>

namespace troupe::detail::unicode {

using enum BreakClass;

/// It lasts until the next begins.
struct ClassRun {
    char32_t first;
    BreakClass kind;
};

/// Each of `bases`, followed by the mark, is the character at the same place in `composed`.
struct Compositions {
    char32_t mark;
    std::u16string_view bases;
    std::u16string_view composed;
};

// NOLINTBEGIN(*-avoid-c-arrays): their lengths are those of the lists
inline constexpr ClassRun class_runs[] = {
    {0x0, cm},     {0x9, ba},     {0xa, bk},     {0xe, cm},     {0x20, sp},    {0x21, ex},
    {0x22, qu},    {0x23, al},    {0x24, pr},    {0x25, po},    {0x26, al},    {0x27, qu},
    {0x28, op},    {0x29, cp},    {0x2a, al},    {0x2b, pr},    {0x2c, is},    {0x2d, hy},
    {0x2e, is},    {0x2f, sy},    {0x30, nu},    {0x3a, is},    {0x3c, al},    {0x3f, ex},
    {0x40, al},    {0x5b, op},    {0x5c, pr},    {0x5d, cp},    {0x5e, al},    {0x7b, op},
    {0x7c, ba},    {0x7d, cl},    {0x7e, al},    {0x7f, cm},    {0x85, bk},    {0x86, cm},
    {0xa0, gl},    {0xa1, op},    {0xa2, po},    {0xa3, pr},    {0xa6, al},    {0xab, qu},
    {0xac, al},    {0xad, ba},    {0xae, al},    {0xb0, po},    {0xb1, pr},    {0xb2, al},
    {0xb4, bb},    {0xb5, al},    {0xbb, qu},    {0xbc, al},    {0xbf, op},    {0xc0, al},
    {0x2c8, bb},   {0x2c9, al},   {0x2cc, bb},   {0x2cd, al},   {0x2df, bb},   {0x2e0, al},
    {0x300, cm},   {0x34f, gl},   {0x350, cm},   {0x35c, gl},   {0x363, cm},   {0x370, al},
    {0x37e, is},   {0x37f, al},   {0x483, cm},   {0x48a, al},   {0x1100, id},  {0x1160, cm},
    {0x1200, al},  {0x1dc0, cm},  {0x1e00, al},  {0x1ffd, bb},  {0x1ffe, al},  {0x2000, ba},
    {0x2007, gl},  {0x2008, ba},  {0x200b, zw},  {0x200c, cm},  {0x2010, ba},  {0x2011, gl},
    {0x2012, ba},  {0x2014, b2},  {0x2015, al},  {0x2018, qu},  {0x201a, op},  {0x201b, qu},
    {0x201e, op},  {0x201f, qu},  {0x2020, al},  {0x2024, in},  {0x2027, ba},  {0x2028, bk},
    {0x202a, cm},  {0x202f, gl},  {0x2030, po},  {0x2038, al},  {0x2039, qu},  {0x203b, al},
    {0x203c, ns},  {0x203e, al},  {0x2044, is},  {0x2045, op},  {0x2046, cl},  {0x2047, ns},
    {0x204a, al},  {0x2056, ba},  {0x2057, al},  {0x2058, ba},  {0x205c, al},  {0x205d, ba},
    {0x2060, wj},  {0x2061, al},  {0x2066, cm},  {0x2070, al},  {0x20a0, pr},  {0x20a7, po},
    {0x20a8, pr},  {0x20b6, po},  {0x20b7, pr},  {0x20bb, po},  {0x20bc, pr},  {0x20be, po},
    {0x20bf, pr},  {0x20c0, po},  {0x20c1, pr},  {0x20d0, cm},  {0x20f1, al},  {0x2103, po},
    {0x2104, al},  {0x2109, po},  {0x210a, al},  {0x2116, pr},  {0x2117, al},  {0x2212, pr},
    {0x2214, al},  {0x22ef, in},  {0x22f0, al},  {0x2e80, id},  {0x2e9a, al},  {0x2e9b, id},
    {0x2ef4, al},  {0x2f00, id},  {0x2fd6, al},  {0x2ff0, id},  {0x2ffc, al},  {0x3000, ba},
    {0x3001, cl},  {0x3003, id},  {0x3005, ns},  {0x3006, id},  {0x3008, op},  {0x3009, cl},
    {0x300a, op},  {0x300b, cl},  {0x300c, op},  {0x300d, cl},  {0x300e, op},  {0x300f, cl},
    {0x3010, op},  {0x3011, cl},  {0x3012, id},  {0x3014, op},  {0x3015, cl},  {0x3016, op},
    {0x3017, cl},  {0x3018, op},  {0x3019, cl},  {0x301a, op},  {0x301b, cl},  {0x301c, ns},
    {0x301d, op},  {0x301e, cl},  {0x3020, id},  {0x302a, cm},  {0x3030, id},  {0x3035, cm},
    {0x3036, id},  {0x303b, ns},  {0x303d, id},  {0x3040, al},  {0x3041, ns},  {0x3042, id},
    {0x3043, ns},  {0x3044, id},  {0x3045, ns},  {0x3046, id},  {0x3047, ns},  {0x3048, id},
    {0x3049, ns},  {0x304a, id},  {0x3063, ns},  {0x3064, id},  {0x3083, ns},  {0x3084, id},
    {0x3085, ns},  {0x3086, id},  {0x3087, ns},  {0x3088, id},  {0x308e, ns},  {0x308f, id},
    {0x3095, ns},  {0x3097, al},  {0x3099, cm},  {0x309b, ns},  {0x309f, id},  {0x30a0, ns},
    {0x30a2, id},  {0x30a3, ns},  {0x30a4, id},  {0x30a5, ns},  {0x30a6, id},  {0x30a7, ns},
    {0x30a8, id},  {0x30a9, ns},  {0x30aa, id},  {0x30c3, ns},  {0x30c4, id},  {0x30e3, ns},
    {0x30e4, id},  {0x30e5, ns},  {0x30e6, id},  {0x30e7, ns},  {0x30e8, id},  {0x30ee, ns},
    {0x30ef, id},  {0x30f5, ns},  {0x30f7, id},  {0x30fb, ns},  {0x30ff, id},  {0x3100, al},
    {0x3105, id},  {0x3130, al},  {0x3131, id},  {0x318f, al},  {0x3190, id},  {0x31e4, al},
    {0x31f0, ns},  {0x3200, id},  {0x321f, al},  {0x3220, id},  {0x3248, al},  {0x3250, id},
    {0x4dc0, al},  {0x4e00, id},  {0xa015, ns},  {0xa016, id},  {0xa48d, al},  {0xa490, id},
    {0xa4c7, al},  {0xac00, id},  {0xd7a4, al},  {0xd7b0, cm},  {0xd7c7, al},  {0xd7cb, cm},
    {0xd7fc, al},  {0xf900, id},  {0xfb00, al},  {0xfe00, cm},  {0xfe10, is},  {0xfe11, cl},
    {0xfe13, is},  {0xfe15, ex},  {0xfe17, op},  {0xfe18, cl},  {0xfe19, in},  {0xfe1a, al},
    {0xfe20, cm},  {0xfe30, id},  {0xfe35, op},  {0xfe36, cl},  {0xfe37, op},  {0xfe38, cl},
    {0xfe39, op},  {0xfe3a, cl},  {0xfe3b, op},  {0xfe3c, cl},  {0xfe3d, op},  {0xfe3e, cl},
    {0xfe3f, op},  {0xfe40, cl},  {0xfe41, op},  {0xfe42, cl},  {0xfe43, op},  {0xfe44, cl},
    {0xfe45, id},  {0xfe47, op},  {0xfe48, cl},  {0xfe49, id},  {0xfe50, cl},  {0xfe51, id},
    {0xfe52, cl},  {0xfe53, al},  {0xfe54, ns},  {0xfe56, ex},  {0xfe58, id},  {0xfe59, op},
    {0xfe5a, cl},  {0xfe5b, op},  {0xfe5c, cl},  {0xfe5d, op},  {0xfe5e, cl},  {0xfe5f, id},
    {0xfe67, al},  {0xfe68, id},  {0xfe69, pr},  {0xfe6a, po},  {0xfe6b, id},  {0xfe6c, al},
    {0xfeff, wj},  {0xff00, al},  {0xff01, ex},  {0xff02, id},  {0xff04, pr},  {0xff05, po},
    {0xff06, id},  {0xff08, op},  {0xff09, cl},  {0xff0a, id},  {0xff0c, cl},  {0xff0d, id},
    {0xff0e, cl},  {0xff0f, id},  {0xff1a, ns},  {0xff1c, id},  {0xff1f, ex},  {0xff20, id},
    {0xff3b, op},  {0xff3c, id},  {0xff3d, cl},  {0xff3e, id},  {0xff5b, op},  {0xff5c, id},
    {0xff5d, cl},  {0xff5e, id},  {0xff5f, op},  {0xff60, cl},  {0xff62, op},  {0xff63, cl},
    {0xff65, ns},  {0xff66, id},  {0xff67, ns},  {0xff71, id},  {0xff9e, ns},  {0xffa0, id},
    {0xffbf, al},  {0xffc2, id},  {0xffc8, al},  {0xffca, id},  {0xffd0, al},  {0xffd2, id},
    {0xffd8, al},  {0xffda, id},  {0xffdd, al},  {0xffe0, po},  {0xffe1, pr},  {0xffe2, id},
    {0xffe5, pr},  {0xffe7, al},  {0xfff9, cm},  {0xfffc, id},  {0xfffd, al},  {0x1f000, id},
    {0x1f100, al}, {0x1f10d, id}, {0x1f110, al}, {0x1f16d, id}, {0x1f170, al}, {0x1f1ad, id},
    {0x1f1e6, al}, {0x1f200, id}, {0x1f39c, al}, {0x1f39e, id}, {0x1f3b5, al}, {0x1f3b7, id},
    {0x1f3bc, al}, {0x1f3bd, id}, {0x1f3fb, cm}, {0x1f400, id}, {0x1f4a0, al}, {0x1f4a1, id},
    {0x1f4a2, al}, {0x1f4a3, id}, {0x1f4a4, al}, {0x1f4a5, id}, {0x1f4af, al}, {0x1f4b0, id},
    {0x1f4b1, al}, {0x1f4b3, id}, {0x1f500, al}, {0x1f507, id}, {0x1f517, al}, {0x1f525, id},
    {0x1f532, al}, {0x1f54a, id}, {0x1f5d4, al}, {0x1f5dc, id}, {0x1f5f4, al}, {0x1f5fa, id},
    {0x1f650, al}, {0x1f676, qu}, {0x1f679, ns}, {0x1f67c, al}, {0x1f680, id}, {0x1f700, al},
    {0x1f774, id}, {0x1f780, al}, {0x1f7d5, id}, {0x1f800, al}, {0x1f80c, id}, {0x1f810, al},
    {0x1f848, id}, {0x1f850, al}, {0x1f85a, id}, {0x1f860, al}, {0x1f888, id}, {0x1f890, al},
    {0x1f8ae, id}, {0x1f900, al}, {0x1f90c, id}, {0x1fa00, al}, {0x1fa54, id}, {0x1fb00, al},
    {0x20000, id}, {0x2fffe, al}, {0x30000, id}, {0x3fffe, al}, {0xe0001, cm}, {0xe0002, al},
    {0xe0020, cm}, {0xe0080, al}, {0xe0100, cm}, {0xe01f0, al}};

inline constexpr Compositions compositions[] = {
    {0x300, u"AEINOUWYaeinouwy¨ÂÊÔÜâêôüĂăĒēŌōƠơƯưΑΕΗΙΟΥΩαεηιουωϊϋЕИеи",
     u"ÀÈÌǸÒÙẀỲàèìǹòùẁỳ῭ẦỀỒǛầềồǜẰằḔḕṐṑỜờỪừᾺῈῊῚῸῪῺὰὲὴὶὸὺὼῒῢЀЍѐѝ"},
    {0x301,
     u"ACEGIKLMNOPRSUWYZacegiklmnoprsuwyz¨ÂÅÆÇÊÏÔÕØÜâåæçêïôõøüĂăĒēŌōŨũƠơƯưΑΕΗΙΟΥΩαεηιουωϊϋϒГКгк",
     u"ÁĆÉǴÍḰĹḾŃÓṔŔŚÚẂÝŹáćéǵíḱĺḿńóṕŕśúẃýź΅ẤǺǼḈẾḮỐṌǾǗấǻǽḉếḯốṍǿǘẮắḖḗṒṓṸṹỚớỨứΆΈΉΊΌΎΏάέήίόύώΐΰϓЃЌѓќ"},
    {0x302, u"ACEGHIJOSUWYZaceghijosuwyzẠạẸẹỌọ", u"ÂĈÊĜĤÎĴÔŜÛŴŶẐâĉêĝĥîĵôŝûŵŷẑẬậỆệỘộ"},
    {0x303, u"AEINOUVYaeinouvyÂÊÔâêôĂăƠơƯư", u"ÃẼĨÑÕŨṼỸãẽĩñõũṽỹẪỄỖẫễỗẴẵỠỡỮữ"},
    {0x304, u"AEGIOUYaegiouyÄÆÕÖÜäæõöüǪǫȦȧȮȯΑΙΥαιυИУиуḶḷṚṛ",
     u"ĀĒḠĪŌŪȲāēḡīōūȳǞǢȬȪǕǟǣȭȫǖǬǭǠǡȰȱᾹῙῩᾱῑῡӢӮӣӯḸḹṜṝ"},
    {0x306, u"AEGIOUaegiouȨȩΑΙΥαιυАЕЖИУаежиуẠạ", u"ĂĔĞĬŎŬăĕğĭŏŭḜḝᾸῘῨᾰῐῠӐӖӁЙЎӑӗӂйўẶặ"},
    {0x307, u"ABCDEFGHIMNOPRSTWXYZabcdefghmnoprstwxyzŚśŠšſṢṣ",
     u"ȦḂĊḊĖḞĠḢİṀṄȮṖṘṠṪẆẊẎŻȧḃċḋėḟġḣṁṅȯṗṙṡṫẇẋẏżṤṥṦṧẛṨṩ"},
    {0x308, u"AEHIOUWXYaehiotuwxyÕõŪūΙΥιυϒІАЕЖЗИОУЧЫЭаежзиоучыэіӘәӨө",
     u"ÄËḦÏÖÜẄẌŸäëḧïöẗüẅẍÿṎṏṺṻΪΫϊϋϔЇӒЁӜӞӤӦӰӴӸӬӓёӝӟӥӧӱӵӹӭїӚӛӪӫ"},
    {0x309, u"AEIOUYaeiouyÂÊÔâêôĂăƠơƯư", u"ẢẺỈỎỦỶảẻỉỏủỷẨỂỔẩểổẲẳỞởỬử"},
    {0x30a, u"AUauwy", u"ÅŮåůẘẙ"},
    {0x30b, u"OUouУу", u"ŐŰőűӲӳ"},
    {0x30c, u"ACDEGHIKLNORSTUZacdeghijklnorstuzÜüƷ", u"ǍČĎĚǦȞǏǨĽŇǑŘŠŤǓŽǎčďěǧȟǐǰǩľňǒřšťǔžǙǚǮ"},
    {0x30f, u"AEIORUaeioruѴѵ", u"ȀȄȈȌȐȔȁȅȉȍȑȕѶѷ"},
    {0x311, u"AEIORUaeioru", u"ȂȆȊȎȒȖȃȇȋȏȓȗ"},
    {0x313, u"ΑΕΗΙΟΩαεηιορυω", u"ἈἘἨἸὈὨἀἐἠἰὀῤὐὠ"},
    {0x314, u"ΑΕΗΙΟΡΥΩαεηιορυω", u"ἉἙἩἹὉῬὙὩἁἑἡἱὁῥὑὡ"},
    {0x31b, u"OUouÒÓÕÙÚòóõùúŨũỌọỎỏỤụỦủ", u"ƠƯơưỜỚỠỪỨờớỡừứỮữỢợỞởỰựỬử"},
    {0x323, u"ABDEHIKLMNORSTUVWYZabdehiklmnorstuvwyzÂÊÔâêôĂăƠơƯưṠṡ",
     u"ẠḄḌẸḤỊḲḶṂṆỌṚṢṬỤṾẈỴẒạḅḍẹḥịḳḷṃṇọṛṣṭụṿẉỵẓẬỆỘậệộẶặỢợỰựṨṩ"},
    {0x324, u"Uu", u"Ṳṳ"},
    {0x325, u"Aa", u"Ḁḁ"},
    {0x326, u"STst", u"ȘȚșț"},
    {0x327, u"CDEGHKLNRSTcdeghklnrstĆćĔĕ", u"ÇḐȨĢḨĶĻŅŖŞŢçḑȩģḩķļņŗşţḈḉḜḝ"},
    {0x328, u"AEIOUaeiouŌō", u"ĄĘĮǪŲąęįǫųǬǭ"},
    {0x32d, u"DELNTUdelntu", u"ḒḘḼṊṰṶḓḙḽṋṱṷ"},
    {0x32e, u"Hh", u"Ḫḫ"},
    {0x330, u"EIUeiu", u"ḚḬṴḛḭṵ"},
    {0x331, u"BDKLNRTZbdhklnrtz", u"ḆḎḴḺṈṞṮẔḇḏẖḵḻṉṟṯẕ"},
    {0x3099,
     u"うかきくけこさしすせそたちつてとはひふへほゝウカキクケコサシスセソタチツテトハヒフヘホワヰヱ"
     u"ヲヽ",
     u"ゔがぎぐげござじずぜぞだぢづでどばびぶべぼゞヴガギグゲゴザジズゼゾダヂヅデドバビブベボヷヸヹ"
     u"ヺヾ"},
    {0x309a, u"はひふへほハヒフヘホ", u"ぱぴぷぺぽパピプペポ"}};
// NOLINTEND(*-avoid-c-arrays)

} // namespace troupe::detail::unicode
