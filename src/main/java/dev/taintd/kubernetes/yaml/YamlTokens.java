package dev.taintd.kubernetes.yaml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import tools.jackson.databind.node.MissingNode;

/** One YAML document, from the parser's events: its loaders would build all of a 50 MiB List at once. */
final class YamlTokens implements Tokens {

    /** The parser copies an unfinished value at each refill, so a small buffer makes long values quadratic. */
    private static final int BUFFER = 256 * 1024;

    private final Section section;
    private final Iterator<Event> events;
    private int line;
    private int charactersSinceToken;

    YamlTokens(Section section) {
        this.section = section;
        this.line = section.firstLine();
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(Math.min(BUFFER, section.length() + 1))
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.events = new ParserImpl(settings, new StreamReader(settings, new ValueLengthGuard(section)));
    }

    @Override
    public Token next() {
        try {
            Token token = null;
            while (token == null) {
                Event event = events.next();
                charactersSinceToken = 0;
                line = lineOf(event.getStartMark());
                token = token(event);
            }
            return token;
        } catch (MarkedYamlEngineException unreadable) {
            throw failure(unreadable);
        } catch (ReaderException forbidden) {
            throw DocumentException.unreadable(
                    lineOfFirst(forbidden.getCodePoint()),
                    "YAML does not allow the character U+%04X".formatted(forbidden.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException unreadable) {
            throw DocumentException.unreadable(line, "not valid YAML: " + unreadable.getMessage());
        }
    }

    private @Nullable Token token(Event event) {
        return switch (event.getEventId()) {
            case MappingStart -> Token.opening(Token.Type.MAPPING, line, anchor(event));
            case SequenceStart -> Token.opening(Token.Type.SEQUENCE, line, anchor(event));
            case MappingEnd, SequenceEnd -> Token.of(Token.Type.END, line);
            case Scalar -> scalar((ScalarEvent) event);
            case Alias ->
                new Token(
                        Token.Type.ALIAS,
                        line,
                        ((AliasEvent) event).getAlias().getValue(),
                        MissingNode.getInstance(),
                        null);
            case StreamEnd -> Token.of(Token.Type.END_OF_SECTION, line);
            default -> null;
        };
    }

    private Token scalar(ScalarEvent event) {
        String text = event.getValue();
        Token.Type type = event.isPlain() && text.equals("<<") ? Token.Type.MERGE_KEY : Token.Type.SCALAR;
        return new Token(type, line, text, YamlScalars.value(event), anchor(event));
    }

    private static @Nullable String anchor(Event event) {
        return ((NodeEvent) event).getAnchor().map(Anchor::getValue).orElse(null);
    }

    private DocumentException failure(MarkedYamlEngineException cause) {
        String column = cause.getProblemMark()
                .map(mark -> " at column " + (mark.getColumn() + 1))
                .orElse("");
        String context = cause.getContext() == null
                        || cause.getContext().isEmpty()
                        || cause.getContextMark().isEmpty()
                ? ""
                : " (" + cause.getContext() + " from line " + lineOf(cause.getContextMark()) + ")";
        return DocumentException.unreadable(
                lineOf(cause.getProblemMark()), "not valid YAML" + column + ": " + cause.getProblem() + context);
    }

    private int lineOf(Optional<Mark> mark) {
        return mark.isPresent() ? section.firstLine() + mark.get().getLine() : line;
    }

    /** The parser checks characters as it fills its buffer, far ahead of the line that it has reached. */
    private int lineOfFirst(int codePoint) {
        byte[] wanted = Character.toString(codePoint).getBytes(StandardCharsets.UTF_8);
        int found = section.firstLine();
        for (int at = section.start(); at + wanted.length <= section.end(); at++) {
            if (Arrays.equals(section.text(), at, at + wanted.length, wanted, 0, wanted.length)) {
                break;
            }
            found += section.text()[at] == '\n' ? 1 : 0;
        }
        return found;
    }

    /** Stops a value from growing past its limit while the parser, at four bytes a character, still gathers it. */
    private final class ValueLengthGuard extends InputStreamReader {

        ValueLengthGuard(Section section) {
            super(new ByteArrayInputStream(section.text(), section.start(), section.length()), StandardCharsets.UTF_8);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (charactersSinceToken > Limits.CHARACTERS_PER_VALUE) {
                throw DocumentException.valueTooLong(line);
            }
            int count = super.read(buffer, offset, length);
            charactersSinceToken += count;
            return count;
        }
    }
}
