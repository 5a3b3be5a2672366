package io.flinklookup.core.yaml;

import io.flinklookup.core.problem.Wording;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A map of known keys. Asking for a key is what makes it known, so each is declared once. */
public final class Section {
  private final Setting whole;
  private final Map<String, Setting> entries = new LinkedHashMap<>();
  private final Set<String> known = new LinkedHashSet<>();

  Section(Setting whole, List<Setting> entries) {
    this.whole = whole;
    entries.forEach(entry -> this.entries.put(entry.name(), entry));
  }

  public Setting whole() {
    return whole;
  }

  public Optional<Setting> get(String key) {
    known.add(key);
    return Optional.ofNullable(entries.get(key));
  }

  /** Records a mistake if the key is absent; {@code purpose} tells the user what to write there. */
  public Optional<Setting> require(String key, String purpose) {
    if (get(key).isEmpty()) {
      whole.refuseKey("`" + key + "` is missing: " + purpose);
    }
    return get(key);
  }

  public boolean has(String key) {
    return get(key).isPresent();
  }

  public boolean flag(String key, boolean byDefault) {
    return get(key).flatMap(Setting::flag).orElse(byDefault);
  }

  public <E extends Enum<E>> Optional<E> choice(String key, Class<E> choices) {
    return get(key).flatMap(setting -> setting.choice(choices));
  }

  public List<Setting> items(String key) {
    return get(key).map(Setting::items).orElse(List.of());
  }

  public List<Setting> entries(String key) {
    return get(key).map(Setting::entries).orElse(List.of());
  }

  /** Records a mistake for each of these keys that is present. */
  public void forbid(String why, String... keys) {
    for (String key : keys) {
      get(key).ifPresent(setting -> setting.refuseKey("`" + key + "` " + why));
    }
  }

  void refuseUnknown() {
    entries.forEach(
        (key, setting) -> {
          if (!known.contains(key)) {
            setting.refuseKey("unknown key " + Wording.quote(key) + Wording.suggest(key, known));
          }
        });
  }
}
