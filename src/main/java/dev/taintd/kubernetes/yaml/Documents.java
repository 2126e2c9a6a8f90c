package dev.taintd.kubernetes.yaml;

import dev.taintd.problem.Violation;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Hands out the objects of a body one by one, so that a List of any length needs the memory of one item. */
public final class Documents {

    private static final String ITEMS = "items";
    private static final int TREE_BYTES_PER_BYTE = 128;
    private static final long MAX_TREE_BYTES = 64 << 20;

    private final Consumer<SourceObject> receiver;
    private final AliasExpansion expansion;
    private int documentsRead;

    private Documents(Consumer<SourceObject> receiver, int bodyBytes) {
        this.receiver = receiver;
        this.expansion = new AliasExpansion(bodyBytes);
    }

    /** An estimate of the most that reading such a body holds at once: itself, and one object at its limits. */
    public static long memoryNeeded(int bodyBytes) {
        return bodyBytes + Math.min(MAX_TREE_BYTES, (long) TREE_BYTES_PER_BYTE * bodyBytes);
    }

    /** @throws dev.taintd.problem.ProblemException at the first place that cannot be read or is past a limit */
    public static void read(byte[] body, Consumer<SourceObject> receiver) {
        Documents documents = new Documents(receiver, body.length);
        Sections sections = new Sections(body);
        try {
            for (Section section = sections.next(); section != null; section = sections.next()) {
                documents.read(section);
            }
        } catch (DocumentException failure) {
            throw failure.inDocument(documents.documentsRead + 1);
        }
    }

    private void read(Section section) {
        Tokens tokens = Tokens.of(section);
        ListTypes types = new ListTypes(section);
        int count = 0;
        for (Token first = tokens.next(); first.type() != Token.Type.END_OF_SECTION; first = tokens.next()) {
            int inSection = ++count;
            new Document(tokens, () -> types.of(inSection)).read(first);
            documentsRead++;
        }
    }

    private final class Document {

        private final Tokens tokens;
        private final Trees trees;
        private final Supplier<ObjectType> ownType;
        private boolean hadItems;

        Document(Tokens tokens, Supplier<ObjectType> ownType) {
            this.tokens = tokens;
            this.trees = new Trees(tokens, expansion);
            this.ownType = ownType;
        }

        void read(Token first) {
            if (first.type() == Token.Type.SEQUENCE) {
                // What jq '.items' prints.
                streamItems();
                return;
            }
            JsonNode json =
                    first.type() == Token.Type.MAPPING ? trees.mapping(0, this::divertItems) : trees.value(first, 0);
            ObjectType type = ObjectType.of(json);
            if (!hadItems || !(type.isList() || type.kind().isEmpty())) {
                deliver(new Tree(json, first.line(), trees.places()), type);
            }
        }

        private boolean divertItems(String key, Token first) {
            if (!key.equals(ITEMS) || first.type() != Token.Type.SEQUENCE || first.anchor() != null) {
                return false;
            }
            if (hadItems) {
                throw Trees.repeated(ITEMS, first.line());
            }
            hadItems = true;
            streamItems();
            return true;
        }

        private void streamItems() {
            for (Token first = tokens.next(); first.type() != Token.Type.END; first = tokens.next()) {
                Tree item = trees.item(first);
                ObjectType type = ObjectType.of(item.json());
                if (!type.kind().isEmpty()) {
                    deliver(item, type);
                } else if (ownType.get().isList() || ownType.get().kind().isEmpty()) {
                    deliver(item, ownType.get().ofItems());
                }
                // Otherwise "items" is just a field of some other kind.
            }
        }

        /** A List that arrives whole, inside another or through an alias, is opened here. */
        private void deliver(Tree tree, ObjectType type) {
            JsonNode json = tree.json();
            JsonNode items = json.path(ITEMS);
            if (json.isNull()) {
                return;
            }
            if (!json.isObject()) {
                String found = json.isArray() ? "a list" : Violation.quote(json.asString());
                throw DocumentException.invalid(
                        tree.line(), "expected a Kubernetes object, with apiVersion and kind, and found " + found);
            }
            if (!type.isList() || (items.isMissingNode() && !type.kind().equals("List"))) {
                receiver.accept(new SourceObject(type, tree, documentsRead + 1));
                return;
            }
            if (!items.isArray() && !items.isNull()) {
                throw DocumentException.invalid(
                        tree.line(), "a " + Violation.quote(type.kind()) + " needs a list named items");
            }
            for (JsonNode item : items) {
                ObjectType own = ObjectType.of(item);
                deliver(new Tree(item, tree.line(), tree.places()), own.kind().isEmpty() ? type.ofItems() : own);
            }
        }
    }
}
