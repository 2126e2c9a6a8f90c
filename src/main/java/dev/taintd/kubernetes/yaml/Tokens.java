package dev.taintd.kubernetes.yaml;

/** The tokens of one section, whichever language it is in. */
interface Tokens {

    /** @throws DocumentException if the text cannot be read */
    Token next();

    /** What is not JSON may still be YAML. If it is neither, the parser that got further tells why. */
    static Tokens of(Section section) {
        if (!section.startsLikeJson()) {
            return new YamlTokens(section);
        }
        DocumentException notJson = JsonTokens.firstFlaw(section);
        if (notJson == null || !notJson.isSyntax()) {
            return new JsonTokens(section);
        }
        Tokens yaml = new YamlTokens(section);
        return () -> {
            try {
                return yaml.next();
            } catch (DocumentException notYaml) {
                throw notYaml.isSyntax() && notYaml.line() < notJson.line() ? notJson : notYaml;
            }
        };
    }
}
