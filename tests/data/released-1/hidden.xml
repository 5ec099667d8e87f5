<?xml version="1.0"?>
<DataProfile xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="http://schemas.microsoft.com/sqlserver/2008/DataDebugger/">
  <ProfileVersion>1.0</ProfileVersion>
  <DataSources>
    <DtsDataSource ID="{64326BDB-589B-540D-BEEC-012B7E642474}" Name="orders_1.csv">
      <DtsConnectionManagerID>orders_1.csv</DtsConnectionManagerID>
    </DtsDataSource>
  </DataSources>
  <DataProfileInput>
    <ProfileMode>Exact</ProfileMode>
    <Timeout>0</Timeout>
    <Requests>
      <ColumnValueDistributionProfileRequest ID="ValueDistReq">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
        <Option>FrequentValues</Option>
        <FrequentValueThreshold>0.001</FrequentValueThreshold>
      </ColumnValueDistributionProfileRequest>
    </Requests>
  </DataProfileInput>
  <DataProfileOutput>
    <Profiles>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>39</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>38</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>0</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>1</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>3</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>4</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>5</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>6</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>7</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>8</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>9</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>10</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>11</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>12</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>13</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>14</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>15</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>16</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>17</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>18</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>19</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>20</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>21</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>22</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>23</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>24</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>25</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>26</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>27</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>28</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>29</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>30</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>31</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>32</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>33</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>34</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>35</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>36</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>37</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="vendor" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>3</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>CMT</Value>
            <Count>20</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>VTS</Value>
            <Count>19</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>cmt </Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>40</NumberOfDistinctValues>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="paid" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>35</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>3.50</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>58.50</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>65.50</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>76.50</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>84.50</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>1.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>4.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>9.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>14.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>16.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>18.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>24.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>27.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>28.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>29.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>30.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>38.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>39.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>41.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>43.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>45.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>49.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>50.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>55.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>57.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>59.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>63.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>64.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>71.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>72.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>78.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>83.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>86.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>87.50</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="due" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>27</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>41.00</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>54.00</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>46.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>58.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>67.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>71.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>88.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>94.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>96.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>97.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>99.00</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>47.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>52.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>56.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>57.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>64.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>65.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>66.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>70.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>72.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>73.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>74.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>76.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>77.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>80.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>83.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>84.00</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="day" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>15</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>2024-03-13T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-14T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-15T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-16T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-17T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-18T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-19T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-20T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-21T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-22T00:00:00.0000000</Value>
            <Count>3</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-23T00:00:00.0000000</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-24T00:00:00.0000000</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-25T00:00:00.0000000</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-26T00:00:00.0000000</Value>
            <Count>2</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>2024-03-27T00:00:00.0000000</Value>
            <Count>2</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>4</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>00530</Value>
            <Count>10</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>01530</Value>
            <Count>10</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>02530</Value>
            <Count>10</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>03530</Value>
            <Count>10</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{64326BDB-589B-540D-BEEC-012B7E642474}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>4</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>Oslo</Value>
            <Count>11</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>Bergen</Value>
            <Count>10</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>Tromsø</Value>
            <Count>10</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>Bodø</Value>
            <Count>9</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
    </Profiles>
  </DataProfileOutput>
  <Report xmlns="urn:data-profiling-workbench:report" FormatVersion="1" Started="2027-01-01T04:41:12.366+00:00" Seconds="0.04" RunId="bbc9e331b1d0484081da9c7c1951df3b">
    <Tables>
      <TableReport Rows="40" Database="orders_1.csv" Engine="memory" EngineReason="Read once and counted in memory, as it fits in 4 GB.">
        <Table Name="orders_1.csv"/>
        <Columns>
          <Column Name="id" Kind="integer" TypeName="integer" Written="true"/>
          <Column Name="vendor" Kind="text" TypeName="text" Written="true"/>
          <Column Name="email" Kind="text" TypeName="text" Written="true"/>
          <Column Name="paid" Kind="decimal" TypeName="decimal(4,2)" Precision="4" Scale="2" Written="true"/>
          <Column Name="due" Kind="decimal" TypeName="decimal(4,2)" Precision="4" Scale="2" Written="true"/>
          <Column Name="day" Kind="date" TypeName="date" Written="true" Spelling="dd.MM.yyyy"/>
          <Column Name="zip" Kind="text" TypeName="text" Written="true"/>
          <Column Name="city" Kind="text" TypeName="text" Written="true"/>
        </Columns>
        <Results>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="39" Unique="38" Nulls="0" Frequent="39">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Commonest>
              <ValueCount Value="38" Count="2"/>
              <ValueCount Value="0" Count="1"/>
              <ValueCount Value="1" Count="1"/>
              <ValueCount Value="2" Count="1"/>
              <ValueCount Value="3" Count="1"/>
              <ValueCount Value="4" Count="1"/>
              <ValueCount Value="5" Count="1"/>
              <ValueCount Value="6" Count="1"/>
              <ValueCount Value="7" Count="1"/>
              <ValueCount Value="8" Count="1"/>
              <ValueCount Value="9" Count="1"/>
              <ValueCount Value="10" Count="1"/>
              <ValueCount Value="11" Count="1"/>
              <ValueCount Value="12" Count="1"/>
              <ValueCount Value="13" Count="1"/>
              <ValueCount Value="14" Count="1"/>
              <ValueCount Value="15" Count="1"/>
              <ValueCount Value="16" Count="1"/>
              <ValueCount Value="17" Count="1"/>
              <ValueCount Value="18" Count="1"/>
              <ValueCount Value="19" Count="1"/>
              <ValueCount Value="20" Count="1"/>
              <ValueCount Value="21" Count="1"/>
              <ValueCount Value="22" Count="1"/>
              <ValueCount Value="23" Count="1"/>
              <ValueCount Value="24" Count="1"/>
              <ValueCount Value="25" Count="1"/>
              <ValueCount Value="26" Count="1"/>
              <ValueCount Value="27" Count="1"/>
              <ValueCount Value="28" Count="1"/>
              <ValueCount Value="29" Count="1"/>
              <ValueCount Value="30" Count="1"/>
              <ValueCount Value="31" Count="1"/>
              <ValueCount Value="32" Count="1"/>
              <ValueCount Value="33" Count="1"/>
              <ValueCount Value="34" Count="1"/>
              <ValueCount Value="35" Count="1"/>
              <ValueCount Value="36" Count="1"/>
              <ValueCount Value="37" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="0" Count="1"/>
              <ValueCount Value="1" Count="1"/>
              <ValueCount Value="2" Count="1"/>
              <ValueCount Value="3" Count="1"/>
              <ValueCount Value="4" Count="1"/>
              <ValueCount Value="5" Count="1"/>
              <ValueCount Value="6" Count="1"/>
              <ValueCount Value="7" Count="1"/>
              <ValueCount Value="8" Count="1"/>
              <ValueCount Value="9" Count="1"/>
              <ValueCount Value="10" Count="1"/>
              <ValueCount Value="11" Count="1"/>
              <ValueCount Value="12" Count="1"/>
              <ValueCount Value="13" Count="1"/>
              <ValueCount Value="14" Count="1"/>
              <ValueCount Value="15" Count="1"/>
              <ValueCount Value="16" Count="1"/>
              <ValueCount Value="17" Count="1"/>
              <ValueCount Value="18" Count="1"/>
              <ValueCount Value="19" Count="1"/>
            </Rarest>
            <Samples>
              <Item Value="0"/>
              <Item Value="1"/>
              <Item Value="2"/>
              <Item Value="3"/>
              <Item Value="4"/>
              <Item Value="5"/>
              <Item Value="6"/>
              <Item Value="7"/>
              <Item Value="8"/>
              <Item Value="9"/>
              <Item Value="10"/>
              <Item Value="11"/>
              <Item Value="12"/>
              <Item Value="13"/>
              <Item Value="14"/>
              <Item Value="15"/>
              <Item Value="16"/>
              <Item Value="17"/>
              <Item Value="18"/>
              <Item Value="19"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="3" Unique="1" Nulls="0" Frequent="3">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Commonest>
              <ValueCount Value="CMT" Count="20"/>
              <ValueCount Value="VTS" Count="19"/>
              <ValueCount Value="cmt " Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="cmt " Count="1"/>
              <ValueCount Value="VTS" Count="19"/>
              <ValueCount Value="CMT" Count="20"/>
            </Rarest>
            <Samples>
              <Item Value="CMT"/>
              <Item Value="VTS"/>
              <Item Value="cmt "/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="40" Unique="40" Nulls="0">
            <Columns>
              <Item Value="email"/>
            </Columns>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="35" Unique="30" Nulls="0" Frequent="35">
            <Columns>
              <Item Value="paid"/>
            </Columns>
            <Commonest>
              <ValueCount Value="3.50" Count="2"/>
              <ValueCount Value="58.50" Count="2"/>
              <ValueCount Value="65.50" Count="2"/>
              <ValueCount Value="76.50" Count="2"/>
              <ValueCount Value="84.50" Count="2"/>
              <ValueCount Value="1.50" Count="1"/>
              <ValueCount Value="2.50" Count="1"/>
              <ValueCount Value="4.50" Count="1"/>
              <ValueCount Value="9.50" Count="1"/>
              <ValueCount Value="14.50" Count="1"/>
              <ValueCount Value="16.50" Count="1"/>
              <ValueCount Value="18.50" Count="1"/>
              <ValueCount Value="24.50" Count="1"/>
              <ValueCount Value="27.50" Count="1"/>
              <ValueCount Value="28.50" Count="1"/>
              <ValueCount Value="29.50" Count="1"/>
              <ValueCount Value="30.50" Count="1"/>
              <ValueCount Value="38.50" Count="1"/>
              <ValueCount Value="39.50" Count="1"/>
              <ValueCount Value="41.50" Count="1"/>
              <ValueCount Value="43.50" Count="1"/>
              <ValueCount Value="45.50" Count="1"/>
              <ValueCount Value="49.50" Count="1"/>
              <ValueCount Value="50.50" Count="1"/>
              <ValueCount Value="55.50" Count="1"/>
              <ValueCount Value="57.50" Count="1"/>
              <ValueCount Value="59.50" Count="1"/>
              <ValueCount Value="63.50" Count="1"/>
              <ValueCount Value="64.50" Count="1"/>
              <ValueCount Value="71.50" Count="1"/>
              <ValueCount Value="72.50" Count="1"/>
              <ValueCount Value="78.50" Count="1"/>
              <ValueCount Value="83.50" Count="1"/>
              <ValueCount Value="86.50" Count="1"/>
              <ValueCount Value="87.50" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="1.50" Count="1"/>
              <ValueCount Value="2.50" Count="1"/>
              <ValueCount Value="4.50" Count="1"/>
              <ValueCount Value="9.50" Count="1"/>
              <ValueCount Value="14.50" Count="1"/>
              <ValueCount Value="16.50" Count="1"/>
              <ValueCount Value="18.50" Count="1"/>
              <ValueCount Value="24.50" Count="1"/>
              <ValueCount Value="27.50" Count="1"/>
              <ValueCount Value="28.50" Count="1"/>
              <ValueCount Value="29.50" Count="1"/>
              <ValueCount Value="30.50" Count="1"/>
              <ValueCount Value="38.50" Count="1"/>
              <ValueCount Value="39.50" Count="1"/>
              <ValueCount Value="41.50" Count="1"/>
              <ValueCount Value="43.50" Count="1"/>
              <ValueCount Value="45.50" Count="1"/>
              <ValueCount Value="49.50" Count="1"/>
              <ValueCount Value="50.50" Count="1"/>
              <ValueCount Value="55.50" Count="1"/>
            </Rarest>
            <Samples>
              <Item Value="18.50"/>
              <Item Value="9.50"/>
              <Item Value="16.50"/>
              <Item Value="58.50"/>
              <Item Value="84.50"/>
              <Item Value="27.50"/>
              <Item Value="63.50"/>
              <Item Value="50.50"/>
              <Item Value="78.50"/>
              <Item Value="1.50"/>
              <Item Value="30.50"/>
              <Item Value="14.50"/>
              <Item Value="41.50"/>
              <Item Value="3.50"/>
              <Item Value="2.50"/>
              <Item Value="49.50"/>
              <Item Value="28.50"/>
              <Item Value="4.50"/>
              <Item Value="29.50"/>
              <Item Value="57.50"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="27" Unique="16" Nulls="0" Frequent="27">
            <Columns>
              <Item Value="due"/>
            </Columns>
            <Commonest>
              <ValueCount Value="41.00" Count="3"/>
              <ValueCount Value="54.00" Count="3"/>
              <ValueCount Value="46.00" Count="2"/>
              <ValueCount Value="58.00" Count="2"/>
              <ValueCount Value="67.00" Count="2"/>
              <ValueCount Value="71.00" Count="2"/>
              <ValueCount Value="88.00" Count="2"/>
              <ValueCount Value="94.00" Count="2"/>
              <ValueCount Value="96.00" Count="2"/>
              <ValueCount Value="97.00" Count="2"/>
              <ValueCount Value="99.00" Count="2"/>
              <ValueCount Value="47.00" Count="1"/>
              <ValueCount Value="52.00" Count="1"/>
              <ValueCount Value="56.00" Count="1"/>
              <ValueCount Value="57.00" Count="1"/>
              <ValueCount Value="64.00" Count="1"/>
              <ValueCount Value="65.00" Count="1"/>
              <ValueCount Value="66.00" Count="1"/>
              <ValueCount Value="70.00" Count="1"/>
              <ValueCount Value="72.00" Count="1"/>
              <ValueCount Value="73.00" Count="1"/>
              <ValueCount Value="74.00" Count="1"/>
              <ValueCount Value="76.00" Count="1"/>
              <ValueCount Value="77.00" Count="1"/>
              <ValueCount Value="80.00" Count="1"/>
              <ValueCount Value="83.00" Count="1"/>
              <ValueCount Value="84.00" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="47.00" Count="1"/>
              <ValueCount Value="52.00" Count="1"/>
              <ValueCount Value="56.00" Count="1"/>
              <ValueCount Value="57.00" Count="1"/>
              <ValueCount Value="64.00" Count="1"/>
              <ValueCount Value="65.00" Count="1"/>
              <ValueCount Value="66.00" Count="1"/>
              <ValueCount Value="70.00" Count="1"/>
              <ValueCount Value="72.00" Count="1"/>
              <ValueCount Value="73.00" Count="1"/>
              <ValueCount Value="74.00" Count="1"/>
              <ValueCount Value="76.00" Count="1"/>
              <ValueCount Value="77.00" Count="1"/>
              <ValueCount Value="80.00" Count="1"/>
              <ValueCount Value="83.00" Count="1"/>
              <ValueCount Value="84.00" Count="1"/>
              <ValueCount Value="46.00" Count="2"/>
              <ValueCount Value="58.00" Count="2"/>
              <ValueCount Value="67.00" Count="2"/>
              <ValueCount Value="71.00" Count="2"/>
            </Rarest>
            <Samples>
              <Item Value="76.00"/>
              <Item Value="56.00"/>
              <Item Value="71.00"/>
              <Item Value="70.00"/>
              <Item Value="64.00"/>
              <Item Value="46.00"/>
              <Item Value="41.00"/>
              <Item Value="67.00"/>
              <Item Value="88.00"/>
              <Item Value="84.00"/>
              <Item Value="57.00"/>
              <Item Value="77.00"/>
              <Item Value="97.00"/>
              <Item Value="74.00"/>
              <Item Value="96.00"/>
              <Item Value="83.00"/>
              <Item Value="73.00"/>
              <Item Value="54.00"/>
              <Item Value="58.00"/>
              <Item Value="66.00"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="15" Unique="0" Nulls="0" Frequent="15">
            <Columns>
              <Item Value="day"/>
            </Columns>
            <Commonest>
              <ValueCount Value="2024-03-13" Count="3"/>
              <ValueCount Value="2024-03-14" Count="3"/>
              <ValueCount Value="2024-03-15" Count="3"/>
              <ValueCount Value="2024-03-16" Count="3"/>
              <ValueCount Value="2024-03-17" Count="3"/>
              <ValueCount Value="2024-03-18" Count="3"/>
              <ValueCount Value="2024-03-19" Count="3"/>
              <ValueCount Value="2024-03-20" Count="3"/>
              <ValueCount Value="2024-03-21" Count="3"/>
              <ValueCount Value="2024-03-22" Count="3"/>
              <ValueCount Value="2024-03-23" Count="2"/>
              <ValueCount Value="2024-03-24" Count="2"/>
              <ValueCount Value="2024-03-25" Count="2"/>
              <ValueCount Value="2024-03-26" Count="2"/>
              <ValueCount Value="2024-03-27" Count="2"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="2024-03-23" Count="2"/>
              <ValueCount Value="2024-03-24" Count="2"/>
              <ValueCount Value="2024-03-25" Count="2"/>
              <ValueCount Value="2024-03-26" Count="2"/>
              <ValueCount Value="2024-03-27" Count="2"/>
              <ValueCount Value="2024-03-13" Count="3"/>
              <ValueCount Value="2024-03-14" Count="3"/>
              <ValueCount Value="2024-03-15" Count="3"/>
              <ValueCount Value="2024-03-16" Count="3"/>
              <ValueCount Value="2024-03-17" Count="3"/>
              <ValueCount Value="2024-03-18" Count="3"/>
              <ValueCount Value="2024-03-19" Count="3"/>
              <ValueCount Value="2024-03-20" Count="3"/>
              <ValueCount Value="2024-03-21" Count="3"/>
              <ValueCount Value="2024-03-22" Count="3"/>
            </Rarest>
            <Samples>
              <Item Value="2024-03-13"/>
              <Item Value="2024-03-14"/>
              <Item Value="2024-03-15"/>
              <Item Value="2024-03-16"/>
              <Item Value="2024-03-17"/>
              <Item Value="2024-03-18"/>
              <Item Value="2024-03-19"/>
              <Item Value="2024-03-20"/>
              <Item Value="2024-03-21"/>
              <Item Value="2024-03-22"/>
              <Item Value="2024-03-23"/>
              <Item Value="2024-03-24"/>
              <Item Value="2024-03-25"/>
              <Item Value="2024-03-26"/>
              <Item Value="2024-03-27"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="4" Unique="0" Nulls="0" Frequent="4">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Commonest>
              <ValueCount Value="00530" Count="10"/>
              <ValueCount Value="01530" Count="10"/>
              <ValueCount Value="02530" Count="10"/>
              <ValueCount Value="03530" Count="10"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="00530" Count="10"/>
              <ValueCount Value="01530" Count="10"/>
              <ValueCount Value="02530" Count="10"/>
              <ValueCount Value="03530" Count="10"/>
            </Rarest>
            <Samples>
              <Item Value="00530"/>
              <Item Value="01530"/>
              <Item Value="02530"/>
              <Item Value="03530"/>
            </Samples>
          </ValueDistribution>
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="4" Unique="0" Nulls="0" Frequent="4">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Commonest>
              <ValueCount Value="Oslo" Count="11"/>
              <ValueCount Value="Bergen" Count="10"/>
              <ValueCount Value="Tromsø" Count="10"/>
              <ValueCount Value="Bodø" Count="9"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="Bodø" Count="9"/>
              <ValueCount Value="Bergen" Count="10"/>
              <ValueCount Value="Tromsø" Count="10"/>
              <ValueCount Value="Oslo" Count="11"/>
            </Rarest>
            <Samples>
              <Item Value="Oslo"/>
              <Item Value="Bergen"/>
              <Item Value="Tromsø"/>
              <Item Value="Bodø"/>
            </Samples>
          </ValueDistribution>
        </Results>
        <Messages>
          <Message Level="note" Text="Read as notes under the table: 1 record, from line 45 (--keep-notes)."/>
        </Messages>
        <Receipt Format="text" Encoding="utf-8" Separator="semicolon" HeaderRow="3" HeaderRows="1" Above="2" Header="1" Data="40" Empty="1" Below="1">
          <Lines>
            <Line Number="1" Role="above"/>
            <Line Number="3" Role="header"/>
            <Line Number="45" Role="below"/>
          </Lines>
        </Receipt>
        <Storage Changed="2027-01-01T04:41:09+00:00" ChangedBy="the file's time" Size="2374" SizeOf="the file"/>
      </TableReport>
    </Tables>
    <Plan DataSet="private">
      <Source Kind="file" Location="/data/shop/orders_1.csv" Name="orders_1.csv"/>
      <Tables>
        <TableChoice>
          <Table Name="orders_1.csv"/>
        </TableChoice>
      </Tables>
      <Requests>
        <Request Id="ValueDistReq" Profile="values"/>
      </Requests>
      <HiddenColumns>
        <Item Value="email"/>
      </HiddenColumns>
    </Plan>
  </Report>
</DataProfile>
