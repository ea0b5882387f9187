#include "content/locale/languages.h"

#include "base/memory.h"

#include <ctype.h>
#include <utf8proc.h>

/* The first that fits is taken, so a region comes before its language. */
static const char *const NAMES[][2] = {
    {"ar", "العربية"},
    {"be", "Беларуская"},
    {"bg", "Български"},
    {"bn", "বাংলা"},
    {"ca", "Català"},
    {"cs", "Čeština"},
    {"cy", "Cymraeg"},
    {"da", "Dansk"},
    {"de", "Deutsch"},
    {"el", "Ελληνικά"},
    {"en_GB", "English (UK)"},
    {"en_US", "English (US)"},
    {"en", "English"},
    {"eo", "Esperanto"},
    {"es_419", "Español (Latinoamérica)"},
    {"es_MX", "Español (México)"},
    {"es", "Español"},
    {"et", "Eesti"},
    {"eu", "Euskara"},
    {"fa", "فارسی"},
    {"fi", "Suomi"},
    {"fr_CA", "Français (Canada)"},
    {"fr", "Français"},
    {"ga", "Gaeilge"},
    {"gl", "Galego"},
    {"he", "עברית"},
    {"hi", "हिन्दी"},
    {"hr", "Hrvatski"},
    {"hu", "Magyar"},
    {"id", "Bahasa Indonesia"},
    {"is", "Íslenska"},
    {"it", "Italiano"},
    {"ja", "日本語"},
    {"ko", "한국어"},
    {"lt", "Lietuvių"},
    {"lv", "Latviešu"},
    {"mk", "Македонски"},
    {"ms", "Bahasa Melayu"},
    {"nb", "Norsk bokmål"},
    {"nl", "Nederlands"},
    {"no", "Norsk"},
    {"pl", "Polski"},
    {"pt_BR", "Português (Brasil)"},
    {"pt", "Português"},
    {"ro", "Română"},
    {"ru", "Русский"},
    {"sk", "Slovenčina"},
    {"sl", "Slovenščina"},
    {"sq", "Shqip"},
    {"sr", "Српски"},
    {"sv", "Svenska"},
    {"th", "ไทย"},
    {"tr", "Türkçe"},
    {"uk", "Українська"},
    {"ur", "اردو"},
    {"vi", "Tiếng Việt"},
    {"zh_Hant", "繁體中文"},
    {"zh_HK", "繁體中文（香港）"},
    {"zh_TW", "繁體中文"},
    {"zh", "简体中文"},
};

static int folded(char letter) {
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

bool language_is_within(const char *code, const char *other) {
    for (; *other; code++, other++)
        if (folded(*code) != folded(*other)) return false;
    return !*code || folded(*code) == '_' || *code == '@';
}

bool language_is(const char *code, const char *other) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): each is within the other
    return language_is_within(code, other) && language_is_within(other, code);
}

const char *language_name(const char *code) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (language_is_within(code, NAMES[i][0])) return NAMES[i][1];
    return code;
}

uint32_t language_sample_letter(const char *code) {
    int32_t first = 0;
    return utf8proc_iterate((const utf8proc_uint8_t *)language_name(code), -1, &first) > 0 ? first
                                                                                           : 0;
}

bool language_is_right_to_left(const char *code) {
    static const char *const CODES[] = {"ar", "ckb", "dv", "fa", "he",
                                        "ps", "sd",  "ug", "ur", "yi"};
    for (size_t i = 0; i < COUNT_OF(CODES); i++)
        if (language_is_within(code, CODES[i])) return true;
    return false;
}
