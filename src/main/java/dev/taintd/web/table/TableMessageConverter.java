package dev.taintd.web.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractGenericHttpMessageConverter;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import tools.jackson.dataformat.csv.CsvMapper;

/** Writes a {@link Listing} for callers who accept text/plain or text/csv. */
public final class TableMessageConverter extends AbstractGenericHttpMessageConverter<Listing<?>> {

    private static final MediaType CSV = new MediaType("text", "csv");

    /** A spreadsheet runs such a cell, also after a separator that its locale splits at. */
    private static final Pattern FORMULA = Pattern.compile("(?:^|(?<=[;\\t\\r\\n]))(?=[\\s\\p{Z}\"]*[-=+@＝＋－＠])");

    private final Map<Class<?>, TableLayout<?>> layouts = new HashMap<>();

    public TableMessageConverter(List<TableLayout<?>> all) {
        super(MediaType.TEXT_PLAIN, CSV);
        setDefaultCharset(StandardCharsets.UTF_8);
        all.forEach(layout -> layouts.put(layout.type(), layout));
    }

    @Override
    public boolean canWrite(@Nullable Type type, Class<?> valueClass, @Nullable MediaType mediaType) {
        return layouts.containsKey(itemType(type)) && canWrite(mediaType);
    }

    @Override
    protected boolean canRead(@Nullable MediaType mediaType) {
        return false;
    }

    @Override
    public Listing<?> read(Type type, @Nullable Class<?> context, HttpInputMessage input) {
        throw new UnsupportedOperationException("tables are only written");
    }

    @Override
    protected Listing<?> readInternal(Class<? extends Listing<?>> type, HttpInputMessage input) {
        throw new UnsupportedOperationException("tables are only written");
    }

    @Override
    protected boolean supports(Class<?> type) {
        return Listing.class.isAssignableFrom(type);
    }

    @Override
    protected void writeInternal(Listing<?> listing, @Nullable Type type, HttpOutputMessage output) throws IOException {
        TableLayout<?> layout = requireNonNull(layouts.get(itemType(type)));
        String next = listing.next();
        if (next != null) {
            output.getHeaders()
                    .add(
                            HttpHeaders.LINK,
                            "<?"
                                    + ServletUriComponentsBuilder.fromCurrentRequest()
                                            .replaceQueryParam("page", next)
                                            .build()
                                            .getQuery()
                                    + ">; rel=\"next\"");
        }
        Stream<List<String>> rows = listing.items().stream().map(layout::row);
        String text = CSV.isCompatibleWith(output.getHeaders().getContentType())
                ? csv(layout.names(), rows)
                : plain(layout.names(), rows) + (next == null ? "" : "There are more: add page=" + next + "\n");
        output.getBody().write(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String csv(List<String> names, Stream<List<String>> rows) {
        return CsvMapper.shared()
                .writeValueAsString(Stream.concat(
                                Stream.of(names),
                                rows.map(row -> row.stream()
                                        .map(cell -> FORMULA.matcher(cell).replaceAll("'"))
                                        .toList()))
                        .toList());
    }

    private static String plain(List<String> names, Stream<List<String>> rows) {
        List<String> heading = names.stream()
                .map(name -> name.replaceAll("(?=[A-Z])", " ").toUpperCase(Locale.ROOT))
                .toList();
        return TextTable.of(Stream.concat(
                        Stream.of(heading),
                        rows.map(row -> row.stream()
                                .map(cell -> cell.isEmpty() ? "-" : cell)
                                .toList()))
                .toList());
    }

    private static Class<?> itemType(@Nullable Type listing) {
        return ResolvableType.forType(listing).as(Listing.class).getGeneric().toClass();
    }
}
