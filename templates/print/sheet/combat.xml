{%- set has_enc = "encumbrance" not in rules_off -%}
<div class="panel">
  <row class="panel-title">
    <p>Combat</p>
    {%- if is_classic -%}
      {{- <bonus label="Attack bonus" value={it.bonuses.attack | signed} /> -}}
      {{- <bonus label="Parry bonus" value={it.bonuses.parry | signed} /> -}}
    {%- endif -%}
    {{- <bonus label="Damage bonus" value={it.damage_bonus} /> -}}
    {{- <bonus label="Missile bonus" value={it.missile_bonus} /> -}}
  </row>
  <table class="skills">
    <col class="write-in"/><col class="skill-tick"/><col class="skill-chance" width="34" text-align="center"/>
    {%- if is_classic %}<col class="skill-tick"/><col class="skill-chance" width="34" text-align="center"/>{% endif -%}
    <col class="write-in" width="90" text-align="center"/>
    <col class="write-in" width="56" text-align="center"/>
    <col class="write-in" width="56" text-align="center"/>
    {%- set chances = ["", "Attack", "", "Parry"] if is_classic else ["", "Skill"] -%}
    {{- <headings names={["Weapon", ...chances, "Damage, with bonus", "Range", "ENC" if has_enc else "Notes"]} /> -}}
    {%- for weapon in it.weapons | padded(to=5) -%}
      {#- An empty row needs no names, unless it is to be typed in. -#}
      {%- if not (weapon or fillable) -%}
        <tr><td field=""/><ticks/><td/>{% if is_classic %}<ticks/><td/>{% endif %}<td/><td/><td/></tr>
        {%- continue -%}
      {%- endif -%}
      {%- set row = "Weapon " ~ loop.index -%}
      {%- set enc = (weapon?.enc or "") if has_enc else "" -%}
      <tr>
        <td field="{{ row }}">{{ weapon?.name or "" }}</td>
        <ticks field="{{ row }} attack tick"/><td field="{{ row }} attack">{{ weapon.attack if weapon else "" }}</td>
        {%- if is_classic -%}
          <ticks field="{{ row }} parry tick"/>
          <td field="{{ row }} parry">{% if weapon %}{{ "–" if weapon.parry is none else weapon.parry }}{% endif %}</td>
        {%- endif -%}
        <td field="{{ row }} damage">{{ weapon?.total_damage or "" }}</td>
        <td field="{{ row }} range">{{ weapon?.range or "" }}</td>
        <td field="{{ row }} ENC">{{ "not carried" if weapon?.not_carried else enc }}</td>
      </tr>
    {%- endfor -%}
  </table>
  <row gap="8" margin-top="2">
    {%- set armor %}{{ it.armor?.name or "" }}{% if it.armor?.note %} ({{ it.armor.note }}){% endif %}{% endset -%}
    {{- <entry label="Armour" value={armor} flex={5} /> -}}
    {{- <entry label="Protection" value={it.total_armor if it.total_armor != "0" else ""} flex={1.3} /> -}}
    {%- if has_enc %}{{<entry label="Total ENC" value={it.encumbrance} />}}{% endif -%}
    {{- <entry label="MOV" value={it.move} /> -}}
  </row>
</div>
