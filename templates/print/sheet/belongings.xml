<row gap="7" grow="1">
  <div class="panel" flex="0.8">
    <p class="panel-title">Possessions</p>
    <p class="writing" field="Possessions">
      {%- if long_gear -%}
        <i>Listed on a later page.</i>
      {%- elif possessions | length > 7 -%}
        {{ possessions | join(sep="; ") | sentence }}
      {%- else -%}
        {%- for name in possessions %}{{ name | sentence }}{% if not loop.last %}<br/>{% endif %}{% endfor -%}
      {%- endif -%}
    </p>
    {%- set money %}{% if it.money != "" %}{{<purse it coins />}}{% endif %}{% endset -%}
    {{<entry label="Money" value={money} />}}
    <row gap="8">
      {%- if "income" not in rules_off %}{{<entry label="Monthly income" value={it.income | money} />}}{% endif -%}
      {{<entry label="Property" value={(it.property or "") | money} />}}
    </row>
  </div>
  <div class="panel" flex="1.2">
    <p class="panel-title">{{ "Looks" if is_classic else "Distinctive features" }}, history and notes</p>
    <p class="writing" field="Description">
      {%- if it.features %}{{ it.features | join(sep="; ") | sentence }}. {% endif -%}
      {{ it.look }} {{ it.manner }}
      {%- if it.features or it.look or it.manner %}<br/>{% endif -%}
            {%- if traits %}<b>Traits </b>{{ traits | join(sep="; ") | sentence }}.<br/>{% endif -%}
      {%- if it.at_times %}<b>* At times </b>{{ it.at_times | join(sep="; ") | sentence }}.<br/>{% endif -%}
      {%- if it.history %}<b>Past </b>{{ it.history }}<br/>{% endif -%}
      {%- if it.abilities %}<b>Nature </b>{{ it.abilities | join(sep=" ") }}<br/>{% endif -%}
      {%- if it.afflictions %}<b>Afflicted </b>{{ it.afflictions | join(sep=" ") }}<br/>{% endif -%}
      {%- if it.cult?.gift or it.cult?.vow or it.cult?.amulet -%}
        <b>{{ it.cult.standing | capitalize }} </b>{{<agent cult={it.cult} />}}<br/>
      {%- endif -%}
      {%- if it.motive %}<b class="accent">Wants </b>{{ it.motive }}<br/>{% endif -%}
      {%- if it.secret %}<b class="accent">Secret </b>{{ it.secret }}<br/>{% endif -%}
      {%- if not long_notes -%}
        {%- if it.notes %}{{<lines text={it.notes} />}}<br/>{% endif -%}
        {%- if it.gm_notes %}<b class="accent">GM </b>{{<lines text={it.gm_notes} />}}<br/>{% endif -%}
      {%- endif -%}
      {%- if it.house_rules %}<b>Campaign rules </b>{{ it.house_rules | join(sep=", ") }}<br/>{% endif -%}
      {%- if replay %}<span class="label">{{ replay }}</span>{% endif -%}
    </p>
  </div>
</row>
