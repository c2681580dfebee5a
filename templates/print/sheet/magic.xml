{#- The second page, for sorcerers and priests. -#}
<section class="sheet">
  <continued>{{ it.name | shorten }}, continued</continued>
  {{<masthead name={it.name} game={"Stormbringer" if is_classic else "Elric!"} page="Sorcery and the bound" />}}
  {%- if is_classic -%}
    <row gap="7">
      <div class="panel" flex="0.62">
        <row class="panel-title">
          <p>Summonings</p>
          <p class="label" font-family="body" width="auto" vertical-align="bottom">Rank</p>
          <p width="14" font-family="body" font-weight="bold" text-align="right" field="Rank">
            {{- it.sorcery?.rank or "" -}}
          </p>
        </row>
        <table class="skills"><col class="skill-tick"/><col class="write-in"/><col class="skill-chance"/>
          {%- for spirit in (it.sorcery?.summonings or []) | padded(to=10) -%}
            {%- set row = "Summoning " ~ loop.index -%}
            <tr>
              <ticks field="{{ row }} tick"/>
              <td field="{{ row }}">{{ spirit?.name or "" }}</td>
              <td field="{{ row }} chance">{{ it.summoning[spirit.name] if spirit else "" }}</td>
            </tr>
          {%- endfor -%}
        </table>
      </div>
      <div class="panel" flex="1.38">
        <p class="panel-title">Pacts with the Lords</p>
        <p class="writing" field="Pacts">
          {%- for pact in it.sorcery?.pacts or [] -%}
            <b>{{ pact.lord }} {{ it.summoning[pact.lord] }}%</b>{{<terms pact />}}.<br/>
          {%- endfor -%}
        </p>
      </div>
    </row>
  {%- endif -%}
  {%- if it.spells or not is_classic -%}
    <div class="panel">
      <p class="panel-title">Spells</p>
      <table class="skills">
        <col class="write-in" width="120" font-weight="bold"/>
        <col class="write-in" width="30" text-align="center"/>
        <col class="write-in"/>
        {{- <headings names={["Spell", "MP", "Effect"]} /> -}}
        {%- for spell in it.spells | padded(to=16) -%}
          {%- set row = "Spell " ~ loop.index -%}
          <tr>
            <td field="{{ row }}">{{ spell?.name or "" }}</td>
            <td field="{{ row }} cost">{{ spell?.cost or "" }}</td>
            <td field="{{ row }} effect">{{ spell?.effect or "" }}</td>
          </tr>
        {%- endfor -%}
      </table>
    </div>
  {%- endif -%}
  {#- Two panels to a row. -#}
  {%- for bound in it.bound | padded(to=6, by=2) -%}
    {%- set place = "Bound " ~ loop.index -%}
    {%- if loop.index is odd %}<row gap="7" grow="1">{% endif -%}
    <div class="panel">
      <row class="panel-title">
        <p class="label" font-family="body" width="auto" vertical-align="bottom">Bound</p>
        <p field="{{ place }} name">{{ bound?.name or "" }}</p>
      </row>
      <row gap="8">
        <div vertical-align="bottom">
          <p class="entry" font-size="9" field="{{ place }} nature">{{ (bound?.nature or "") | sentence }}</p>
          <p class="label">Nature</p>
        </div>
        <div flex="1.6" vertical-align="bottom">
          <p class="entry" font-size="9" field="{{ place }} vessel">{{ bound?.vessel or "" }}</p>
          <p class="label">Vessel</p>
        </div>
      </row>
      <p class="writing" field="{{ place }} powers">{% if bound %}{{<bound_details bound />}}{% endif %}</p>
    </div>
    {%- if loop.index is even %}</row>{% endif -%}
  {%- endfor -%}
</section>
