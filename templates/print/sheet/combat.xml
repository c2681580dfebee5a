<div class="panel">
  <row class="panel-title"><p>Combat</p>
    {%- set bonuses = [["Attack bonus", it.bonuses.attack | signed], ["Parry bonus", it.bonuses.parry | signed]] if is_classic else [] -%}
    {%- for pair in [...bonuses, ["Damage bonus", it.damage_bonus], ["Missile bonus", it.missile_bonus]] -%}
      <p class="label" font-family="body" width="auto" vertical-align="bottom">{{ pair[0] }}</p><p width="30" font-family="body" font-weight="bold" field="{{ pair[0] }}">{{ pair[1] }}</p>
    {%- endfor -%}
  </row>
  {%- set last_heading = "Notes" if "encumbrance" in rules_off else "ENC" -%}
  <table class="skills">
    <col class="write-in"/><col class="skill-tick"/><col class="skill-chance" width="34" text-align="center"/>
    {%- if is_classic %}<col class="skill-tick"/><col class="skill-chance" width="34" text-align="center"/>{% endif -%}
    <col class="write-in" width="70" text-align="center"/><col class="write-in" width="56" text-align="center"/><col class="write-in" width="56" text-align="center"/>
    <tr class="label" line-height="1.1">{% for heading in ["Weapon", "", "Attack", "", "Parry", "Damage", "Range", last_heading] if is_classic else ["Weapon", "", "Skill", "Damage", "Range", last_heading] %}<th border-bottom="none" font-weight="normal">{{ heading }}</th>{% endfor %}</tr>
    {%- for at in range(end=[it.weapons | length, 5] | sort | last) -%}
      {%- if at >= it.weapons | length and not fillable %}<tr><td field=""/><ticks/><td/>{% if is_classic %}<ticks/><td/>{% endif %}<td/><td/><td/></tr>{% continue %}{% endif -%}
      {%- set weapon = it.weapons[at] if at < it.weapons | length else none %}{% set row = "Weapon " ~ (at + 1) -%}
      <tr><td field="{{ row }}">{{ weapon?.name or "" }}</td><ticks field="{{ row }} attack tick"/><td field="{{ row }} attack">{{ weapon.attack if weapon else "" }}</td>
        {%- if is_classic %}<ticks field="{{ row }} parry tick"/><td field="{{ row }} parry">{% if weapon %}{{ "–" if weapon.parry is none else weapon.parry }}{% endif %}</td>{% endif -%}
        <td field="{{ row }} damage">{{ weapon?.damage or "" }}{% if weapon %}{{ demon_damage[weapon.name] or "" }}{% endif %}</td><td field="{{ row }} range">{{ weapon?.range or "" }}</td>
        <td field="{{ row }} ENC">{{ "not carried" if weapon?.not_carried else (weapon?.enc or "") if last_heading == "ENC" else "" }}</td></tr>
    {%- endfor -%}
  </table>
  <row gap="8" margin-top="2">
    {{<entry label="Armour" value={(it.armor?.name or "") ~ ((" (" ~ it.armor.note ~ ")") if it.armor?.note else "")} flex={5} />}}
    {{<entry label="Protection" value={(it.armor?.protection or "") ~ demon_armor} flex={1.3} />}}{% if "encumbrance" not in rules_off %}{{<entry label="Total ENC" value={it.encumbrance} />}}{% endif %}{{<entry label="MOV" value={it.move} />}}
  </row>
</div>
