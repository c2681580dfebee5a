{#- The second page, for sorcerers and priests. -#}
<section class="sheet">
  <continued>{{ it.name | shorten }}, continued</continued>
  {{<masthead name={it.name} game={"Stormbringer" if is_classic else "Elric!"} page="Sorcery and the bound" />}}
  {%- if is_classic -%}
    {%- set summonings = it.sorcery?.summonings or [] %}{% set pacts = it.sorcery?.pacts or [] -%}
    <row gap="7">
      <div class="panel" flex="0.62">
        <row class="panel-title"><p>Summonings</p><p class="label" font-family="body" width="auto" vertical-align="bottom">Rank</p><p width="14" font-family="body" font-weight="bold" text-align="right" field="Rank">{{ it.sorcery?.rank or "" }}</p></row>
        <table class="skills"><col class="skill-tick"/><col class="write-in"/><col class="skill-chance"/>
          {%- for at in range(end=[summonings | length, 10] | sort | last) -%}
            {%- set name = summonings[at].name if at < summonings | length else "" -%}
            <tr><ticks field="Summoning {{ at + 1 }} tick"/><td field="Summoning {{ at + 1 }}">{{ name }}</td><td field="Summoning {{ at + 1 }} chance">{{ it.summoning[name] if name else "" }}</td></tr>
          {%- endfor -%}
        </table>
      </div>
      <div class="panel" flex="1.38"><p class="panel-title">Pacts with the Lords</p>
        <p class="writing" field="Pacts">{% for pact in pacts -%}
          <b>{{ pact.lord }} {{ it.summoning[pact.lord] }}%</b>{% if pact.of_chaos %} +1 a sacrifice{% endif %}{% if pact.price %}, who asks {{ pact.price }}{% endif %}.<br/>
        {%- endfor %}</p>
      </div>
    </row>
  {%- endif -%}
  {%- if it.spells or not is_classic -%}
    <div class="panel"><p class="panel-title">Spells</p>
      <table class="skills"><col class="write-in" width="120" font-weight="bold"/><col class="write-in" width="30" text-align="center"/><col class="write-in"/>
        <tr class="label" line-height="1.1">{% for heading in ["Spell", "MP", "Effect"] %}<th border-bottom="none" font-weight="normal">{{ heading }}</th>{% endfor %}</tr>
        {%- for at in range(end=[it.spells | length, 16] | sort | last) -%}
          {%- set spell = it.spells[at] if at < it.spells | length else none -%}
          <tr><td field="Spell {{ at + 1 }}">{{ spell?.name or "" }}</td><td field="Spell {{ at + 1 }} cost">{{ spell?.cost or "" }}</td><td field="Spell {{ at + 1 }} effect">{{ spell?.effect or "" }}</td></tr>
        {%- endfor -%}
      </table>
    </div>
  {%- endif -%}
  {%- set places = [it.bound | length, 6] | sort | last -%}
  {%- for first in range(end=places, step_by=2) -%}
    <row gap="7" grow="1">{% for at in [first, first + 1] -%}
      {%- set bound = it.bound[at] if at < it.bound | length else none %}{% set place = "Bound " ~ (at + 1) -%}
      <div class="panel">
        <row class="panel-title"><p class="label" font-family="body" width="auto" vertical-align="bottom">Bound</p><p field="{{ place }} name">{{ bound?.name or "" }}</p></row>
        <row gap="8">
          <div vertical-align="bottom"><p class="entry" font-size="9" field="{{ place }} nature">{{ (bound?.nature or "") | sentence }}</p><p class="label">Nature</p></div>
          <div flex="1.6" vertical-align="bottom"><p class="entry" font-size="9" field="{{ place }} vessel">{{ bound?.vessel or "" }}</p><p class="label">Vessel</p></div>
        </row>
        <p class="writing" field="{{ place }} powers">{% if bound %}{{<bound_details bound />}}{% endif %}</p>
      </div>
    {%- endfor %}</row>
  {%- endfor -%}
</section>
