<?xml version="1.0"?>
<DataProfile xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="http://schemas.microsoft.com/sqlserver/2008/DataDebugger/">
  <ProfileVersion>1.0</ProfileVersion>
  <DataSources>
    <DtsDataSource ID="{17BCD717-6191-5D19-A935-425799B8A75C}" Name="424">
      <DtsConnectionManagerID>424</DtsConnectionManagerID>
    </DtsDataSource>
  </DataSources>
  <DataProfileInput>
    <ProfileMode>Exact</ProfileMode>
    <Timeout>478</Timeout>
    <Requests>
      <CandidateKeyProfileRequest ID="KeyReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <KeyColumns>
          <Column IsWildCard="false" ColumnName="id"/>
        </KeyColumns>
        <ThresholdSetting>None</ThresholdSetting>
        <KeyStrengthThreshold>0.95</KeyStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </CandidateKeyProfileRequest>
      <InclusionProfileRequest ID="InclusionReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <SubsetTable Schema="" Table="orders_1.csv"/>
        <SubsetColumns>
          <Column IsWildCard="false" ColumnName="zip"/>
        </SubsetColumns>
        <SupersetTable Schema="" Table="zips.csv"/>
        <SupersetColumns>
          <Column IsWildCard="false" ColumnName="zip"/>
        </SupersetColumns>
        <InclusionThresholdSetting>None</InclusionThresholdSetting>
        <InclusionStrengthThreshold>0.95</InclusionStrengthThreshold>
        <SupersetColumnsKeyThresholdSetting>None</SupersetColumnsKeyThresholdSetting>
        <SupersetColumnsKeyThreshold>0.95</SupersetColumnsKeyThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </InclusionProfileRequest>
      <FunctionalDependencyProfileRequest ID="FDReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <DeterminantColumns>
          <Column IsWildCard="false" ColumnName="zip"/>
        </DeterminantColumns>
        <DependentColumn IsWildCard="false" ColumnName="city"/>
        <ThresholdSetting>None</ThresholdSetting>
        <FDStrengthThreshold>0.95</FDStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </FunctionalDependencyProfileRequest>
      <ColumnNullRatioProfileRequest ID="NullRatioReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
      </ColumnNullRatioProfileRequest>
      <ColumnLengthDistributionProfileRequest ID="LengthDistReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
      </ColumnLengthDistributionProfileRequest>
      <ColumnValueDistributionProfileRequest ID="ValueDistReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
        <Option>FrequentValues</Option>
        <FrequentValueThreshold>0.001</FrequentValueThreshold>
      </ColumnValueDistributionProfileRequest>
      <ColumnStatisticsProfileRequest ID="StatisticsReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
      </ColumnStatisticsProfileRequest>
      <ColumnPatternProfileRequest ID="PatternReq">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <Column IsWildCard="true"/>
        <MaxNumberOfPatterns>10</MaxNumberOfPatterns>
        <PercentageDataCoverageDesired>95</PercentageDataCoverageDesired>
        <CaseSensitive>false</CaseSensitive>
        <Delimiters> \t\r\n</Delimiters>
        <Symbols>,.;:-"'`~=&amp;/\\@!?()&lt;&gt;[]{}|#*^%</Symbols>
        <TagTableName/>
      </ColumnPatternProfileRequest>
      <CandidateKeyProfileRequest ID="KeyReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <KeyColumns>
          <Column IsWildCard="true"/>
        </KeyColumns>
        <ThresholdSetting>Specified</ThresholdSetting>
        <KeyStrengthThreshold>0.95</KeyStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </CandidateKeyProfileRequest>
      <FunctionalDependencyProfileRequest ID="FDReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="" Table="orders_1.csv"/>
        <DeterminantColumns>
          <Column IsWildCard="true"/>
        </DeterminantColumns>
        <DependentColumn IsWildCard="true"/>
        <ThresholdSetting>Specified</ThresholdSetting>
        <FDStrengthThreshold>0.95</FDStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </FunctionalDependencyProfileRequest>
      <ColumnNullRatioProfileRequest ID="NullRatioReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <Column IsWildCard="true"/>
      </ColumnNullRatioProfileRequest>
      <ColumnLengthDistributionProfileRequest ID="LengthDistReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <Column IsWildCard="true"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
      </ColumnLengthDistributionProfileRequest>
      <ColumnValueDistributionProfileRequest ID="ValueDistReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <Column IsWildCard="true"/>
        <Option>FrequentValues</Option>
        <FrequentValueThreshold>0.001</FrequentValueThreshold>
      </ColumnValueDistributionProfileRequest>
      <ColumnStatisticsProfileRequest ID="StatisticsReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <Column IsWildCard="true"/>
      </ColumnStatisticsProfileRequest>
      <ColumnPatternProfileRequest ID="PatternReq1">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <Column IsWildCard="true"/>
        <MaxNumberOfPatterns>10</MaxNumberOfPatterns>
        <PercentageDataCoverageDesired>95</PercentageDataCoverageDesired>
        <CaseSensitive>false</CaseSensitive>
        <Delimiters> \t\r\n</Delimiters>
        <Symbols>,.;:-"'`~=&amp;/\\@!?()&lt;&gt;[]{}|#*^%</Symbols>
        <TagTableName/>
      </ColumnPatternProfileRequest>
      <CandidateKeyProfileRequest ID="KeyReq2">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <KeyColumns>
          <Column IsWildCard="true"/>
        </KeyColumns>
        <ThresholdSetting>Specified</ThresholdSetting>
        <KeyStrengthThreshold>0.95</KeyStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </CandidateKeyProfileRequest>
      <FunctionalDependencyProfileRequest ID="FDReq2">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table Schema="3" Table="2"/>
        <DeterminantColumns>
          <Column IsWildCard="true"/>
        </DeterminantColumns>
        <DependentColumn IsWildCard="true"/>
        <ThresholdSetting>Specified</ThresholdSetting>
        <FDStrengthThreshold>0.95</FDStrengthThreshold>
        <VerifyOutputInFastMode>false</VerifyOutputInFastMode>
        <MaxNumberOfViolations>100</MaxNumberOfViolations>
      </FunctionalDependencyProfileRequest>
    </Requests>
  </DataProfileInput>
  <DataProfileOutput>
    <Profiles>
      <CandidateKeyProfile ProfileRequestID="KeyReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <KeyColumns>
          <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </KeyColumns>
        <IsExactKey>false</IsExactKey>
        <KeyStrength>0.975</KeyStrength>
        <KeyViolations>
          <MultiColumnValueDistributionItem>
            <ColumnValues>
              <ColumnValue>38</ColumnValue>
            </ColumnValues>
            <Count>2</Count>
          </MultiColumnValueDistributionItem>
        </KeyViolations>
      </CandidateKeyProfile>
      <InclusionProfile ProfileRequestID="InclusionReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <SubsetTable DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <SubsetColumns>
          <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </SubsetColumns>
        <SupersetTable Schema="" Table="zips.csv"/>
        <SupersetColumns>
          <Column Name="zip"/>
        </SupersetColumns>
        <IsExactInclusion>false</IsExactInclusion>
        <InclusionStrength>0.75</InclusionStrength>
        <InclusionViolations>
          <MultiColumnValueDistributionItem>
            <ColumnValues>
              <ColumnValue>03530</ColumnValue>
            </ColumnValues>
            <Count>10</Count>
          </MultiColumnValueDistributionItem>
        </InclusionViolations>
      </InclusionProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <DeterminantColumns>
          <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>false</IsExactFD>
        <FDStrength>0.975</FDStrength>
        <FDViolations>
          <FDViolationItem>
            <DeterminantValues>
              <ColumnValue>03530</ColumnValue>
            </DeterminantValues>
            <DependentValue>Bodø</DependentValue>
            <SupportCount>9</SupportCount>
            <ViolationCount>1</ViolationCount>
          </FDViolationItem>
        </FDViolations>
      </FunctionalDependencyProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="vendor" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="paid" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="due" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="day" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnNullRatioProfile ProfileRequestID="NullRatioReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NullCount>0</NullCount>
      </ColumnNullRatioProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>1</MinLength>
        <MaxLength>2</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>1</Length>
            <Count>10</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>2</Length>
            <Count>30</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="vendor" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>3</MinLength>
        <MaxLength>3</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>3</Length>
            <Count>40</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>3</MinLength>
        <MaxLength>15</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>3</Length>
            <Count>1</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>14</Length>
            <Count>9</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>15</Length>
            <Count>30</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="paid" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>4</MinLength>
        <MaxLength>5</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>4</Length>
            <Count>6</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>5</Length>
            <Count>34</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="due" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>5</MinLength>
        <MaxLength>5</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>5</Length>
            <Count>40</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="day" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>10</MinLength>
        <MaxLength>10</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>10</Length>
            <Count>40</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>5</MinLength>
        <MaxLength>5</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>5</Length>
            <Count>40</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="LengthDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IgnoreLeadingSpace>false</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>true</IgnoreTrailingSpace>
        <MinLength>4</MinLength>
        <MaxLength>6</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>4</Length>
            <Count>20</Count>
          </LengthDistributionItem>
          <LengthDistributionItem>
            <Length>6</Length>
            <Count>20</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <NumberOfDistinctValues>40</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>n/a</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u0@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u10@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u11@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u12@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u13@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u14@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u15@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u16@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u17@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u18@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u19@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u1@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u20@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u21@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u22@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u23@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u24@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u25@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u26@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u27@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u28@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u29@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u2@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u30@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u31@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u32@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u33@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u34@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u35@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u36@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u37@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u38@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u39@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u3@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u4@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u5@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u6@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u8@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
          <ValueDistributionItem>
            <Value>u9@example.com</Value>
            <Count>1</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="ValueDistReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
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
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>0</MinValue>
        <MaxValue>38</MaxValue>
        <Mean>19.475</Mean>
        <StdDev>11.5021465387987</StdDev>
      </ColumnStatisticsProfile>
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="paid" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>1.50</MinValue>
        <MaxValue>87.50</MaxValue>
        <Mean>46.85</Mean>
        <StdDev>26.9439696407192</StdDev>
      </ColumnStatisticsProfile>
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="due" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>41.00</MinValue>
        <MaxValue>99.00</MaxValue>
        <Mean>70.325</Mean>
        <StdDev>17.9671749309679</StdDev>
      </ColumnStatisticsProfile>
      <ColumnStatisticsProfile ProfileRequestID="StatisticsReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="day" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <MinValue>2024-03-13T00:00:00.0000000</MinValue>
        <MaxValue>2024-03-27T00:00:00.0000000</MaxValue>
      </ColumnStatisticsProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="id" SqlDbType="BigInt" MaxLength="0" Precision="19" Scale="0" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d+</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="vendor" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\p{L}{3}</RegexText>
            <Frequency>98</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\p{L}\d+@\p{L}{7}\.\p{L}{3}</RegexText>
            <Frequency>98</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="paid" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d+,\d{2}</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="due" SqlDbType="Decimal" MaxLength="0" Precision="4" Scale="2" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d{2},\d{2}</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="day" SqlDbType="Date" MaxLength="0" Precision="255" Scale="255" LCID="-1" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d{2}\.\d{2}\.\d{4}</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\d{5}</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <ColumnPatternProfile ProfileRequestID="PatternReq" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>\p{L}+</RegexText>
            <Frequency>100</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <CandidateKeyProfile ProfileRequestID="KeyReq1" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <KeyColumns>
          <Column Name="email" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </KeyColumns>
        <IsExactKey>true</IsExactKey>
      </CandidateKeyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <DeterminantColumns>
          <Column Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="vendor" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>false</IsExactFD>
        <FDStrength>0.975</FDStrength>
        <FDViolations>
          <FDViolationItem>
            <DeterminantValues>
              <ColumnValue>01530</ColumnValue>
            </DeterminantValues>
            <DependentValue>VTS</DependentValue>
            <SupportCount>9</SupportCount>
            <ViolationCount>1</ViolationCount>
          </FDViolationItem>
        </FDViolations>
      </FunctionalDependencyProfile>
      <FunctionalDependencyProfile ProfileRequestID="FDReq1" IsExact="true">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="" Database="orders_1.csv" Schema="" Table="orders_1.csv" RowCount="40"/>
        <DeterminantColumns>
          <Column Name="city" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        </DeterminantColumns>
        <DependentColumn Name="zip" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>false</IsExactFD>
        <FDStrength>0.975</FDStrength>
        <FDViolations>
          <FDViolationItem>
            <DeterminantValues>
              <ColumnValue>Oslo</ColumnValue>
            </DeterminantValues>
            <DependentValue>00530</DependentValue>
            <SupportCount>10</SupportCount>
            <ViolationCount>1</ViolationCount>
          </FDViolationItem>
        </FDViolations>
      </FunctionalDependencyProfile>
      <ColumnNullRatioProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="16"/>
        <Column Name="a" SqlDbType="Int"/>
        <NullCount>17</NullCount>
      </ColumnNullRatioProfile>
      <ColumnLengthDistributionProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="21"/>
        <Column Name="a" SqlDbType="Int"/>
        <IgnoreLeadingSpace>true</IgnoreLeadingSpace>
        <IgnoreTrailingSpace>false</IgnoreTrailingSpace>
        <MinLength>22</MinLength>
        <MaxLength>22</MaxLength>
        <LengthDistribution>
          <LengthDistributionItem>
            <Length>22</Length>
            <Count>23</Count>
          </LengthDistributionItem>
        </LengthDistribution>
      </ColumnLengthDistributionProfile>
      <ColumnValueDistributionProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="28"/>
        <Column Name="a" SqlDbType="Int"/>
        <NumberOfDistinctValues>29</NumberOfDistinctValues>
        <ValueDistribution>
          <ValueDistributionItem>
            <Value>33</Value>
            <Count>34</Count>
          </ValueDistributionItem>
        </ValueDistribution>
      </ColumnValueDistributionProfile>
      <ColumnStatisticsProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="40"/>
        <Column Name="a" SqlDbType="Int"/>
        <MinValue>44</MinValue>
        <MaxValue>45</MaxValue>
        <Mean>47</Mean>
        <StdDev>48</StdDev>
      </ColumnStatisticsProfile>
      <ColumnPatternProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="60"/>
        <Column Name="a" SqlDbType="Int"/>
        <TopRegexPatterns>
          <PatternDistributionItem>
            <RegexText>62</RegexText>
            <Frequency>103</Frequency>
          </PatternDistributionItem>
        </TopRegexPatterns>
      </ColumnPatternProfile>
      <CandidateKeyProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="71"/>
        <KeyColumns>
          <Column Name="a" SqlDbType="Int"/>
        </KeyColumns>
        <IsExactKey>false</IsExactKey>
        <KeyStrength>0.75</KeyStrength>
        <KeyViolations>
          <MultiColumnValueDistributionItem>
            <ColumnValues>
              <ColumnValue>74</ColumnValue>
            </ColumnValues>
            <Count>75</Count>
          </MultiColumnValueDistributionItem>
        </KeyViolations>
      </CandidateKeyProfile>
      <FunctionalDependencyProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <Table DataSource="145" Database="146" Schema="3" Table="2" RowCount="85"/>
        <DeterminantColumns>
          <Column Name="a" SqlDbType="Int"/>
        </DeterminantColumns>
        <DependentColumn Name="b" SqlDbType="NVarChar" MaxLength="-1" Precision="255" Scale="255" LCID="1033" CodePage="0" IsNullable="true" StringCompareOptions="0"/>
        <IsExactFD>false</IsExactFD>
        <FDStrength>0.75</FDStrength>
        <FDViolations>
          <FDViolationItem>
            <DeterminantValues>
              <ColumnValue>89</ColumnValue>
            </DeterminantValues>
            <DependentValue>92</DependentValue>
            <SupportCount>90</SupportCount>
            <ViolationCount>91</ViolationCount>
          </FDViolationItem>
        </FDViolations>
      </FunctionalDependencyProfile>
      <InclusionProfile ProfileRequestID="KeyReq9" IsExact="false">
        <DataSourceID>{17BCD717-6191-5D19-A935-425799B8A75C}</DataSourceID>
        <SubsetTable DataSource="145" Database="146" Schema="3" Table="2" RowCount="95"/>
        <SubsetColumns>
          <Column Name="a" SqlDbType="Int"/>
        </SubsetColumns>
        <SupersetTable Schema="97" Table="96"/>
        <SupersetColumns>
          <Column Name="a"/>
        </SupersetColumns>
        <IsExactInclusion>false</IsExactInclusion>
        <InclusionStrength>0.75</InclusionStrength>
        <InclusionViolations>
          <MultiColumnValueDistributionItem>
            <ColumnValues>
              <ColumnValue>123</ColumnValue>
            </ColumnValues>
            <Count>124</Count>
          </MultiColumnValueDistributionItem>
        </InclusionViolations>
      </InclusionProfile>
    </Profiles>
  </DataProfileOutput>
  <Report xmlns="urn:data-profiling-workbench:report" FormatVersion="1" SsisInput="&lt;DataProfile/&gt;" Started="2026-03-05T08:00:00+00:00" Seconds="0.75" Partial="true" RunId="492">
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
          <CandidateKey Request="KeyReq" Rows="40" Strength="0.975" Distinct="39" Repeated="1">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Violations>
              <Repeat Count="2">
                <Values>
                  <Item Value="38"/>
                </Values>
              </Repeat>
            </Violations>
          </CandidateKey>
          <Inclusion Request="InclusionReq" Rows="40" Strength="0.75" SupersetSource="zips.csv" Compared="40" MissingRows="10" MissingValues="1">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Superset Name="zips.csv"/>
            <SupersetColumns>
              <Item Value="zip"/>
            </SupersetColumns>
            <Reference>
              <Choice>
                <Table Name="zips.csv"/>
                <Columns>
                  <Item Value="zip"/>
                </Columns>
              </Choice>
              <Source Kind="file" Location="/data/shop/zips.csv" Name="zips.csv"/>
            </Reference>
            <Violations>
              <Repeat Count="10">
                <Values>
                  <Item Value="03530"/>
                </Values>
              </Repeat>
            </Violations>
          </Inclusion>
          <Dependency Request="FDReq" Rows="40" Dependent="city" Strength="0.975" ViolatingRows="1" ViolatingGroups="1">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Violations>
              <Dissent Support="9" Violations="1" Commonest="Bodø">
                <Determinant>
                  <Item Value="03530"/>
                </Determinant>
              </Dissent>
            </Violations>
          </Dependency>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="email"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0">
            <Columns>
              <Item Value="paid"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0">
            <Columns>
              <Item Value="due"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0">
            <Columns>
              <Item Value="day"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="zip"/>
            </Columns>
          </NullRatio>
          <NullRatio Request="NullRatioReq" Rows="40" Nulls="0" Blanks="0">
            <Columns>
              <Item Value="city"/>
            </Columns>
          </NullRatio>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="2" MostBytes="2">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Lengths>
              <LengthCount Length="1" Count="10"/>
              <LengthCount Length="2" Count="30"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="4" MostBytes="4">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Lengths>
              <LengthCount Length="3" Count="40"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="15" MostBytes="15">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Lengths>
              <LengthCount Length="3" Count="1"/>
              <LengthCount Length="14" Count="9"/>
              <LengthCount Length="15" Count="30"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="5" MostBytes="5">
            <Columns>
              <Item Value="paid"/>
            </Columns>
            <Lengths>
              <LengthCount Length="4" Count="6"/>
              <LengthCount Length="5" Count="34"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="5" MostBytes="5">
            <Columns>
              <Item Value="due"/>
            </Columns>
            <Lengths>
              <LengthCount Length="5" Count="40"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="10" MostBytes="10">
            <Columns>
              <Item Value="day"/>
            </Columns>
            <Lengths>
              <LengthCount Length="10" Count="40"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="5" MostBytes="5">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Lengths>
              <LengthCount Length="5" Count="40"/>
            </Lengths>
          </LengthDistribution>
          <LengthDistribution Request="LengthDistReq" Rows="40" MostCharacters="6" MostBytes="7">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Lengths>
              <LengthCount Length="4" Count="20"/>
              <LengthCount Length="6" Count="20"/>
            </Lengths>
          </LengthDistribution>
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
          <ValueDistribution Request="ValueDistReq" Rows="40" Distinct="40" Unique="40" Nulls="0" Frequent="40">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Commonest>
              <ValueCount Value="n/a" Count="1"/>
              <ValueCount Value="u0@example.com" Count="1"/>
              <ValueCount Value="u10@example.com" Count="1"/>
              <ValueCount Value="u11@example.com" Count="1"/>
              <ValueCount Value="u12@example.com" Count="1"/>
              <ValueCount Value="u13@example.com" Count="1"/>
              <ValueCount Value="u14@example.com" Count="1"/>
              <ValueCount Value="u15@example.com" Count="1"/>
              <ValueCount Value="u16@example.com" Count="1"/>
              <ValueCount Value="u17@example.com" Count="1"/>
              <ValueCount Value="u18@example.com" Count="1"/>
              <ValueCount Value="u19@example.com" Count="1"/>
              <ValueCount Value="u1@example.com" Count="1"/>
              <ValueCount Value="u20@example.com" Count="1"/>
              <ValueCount Value="u21@example.com" Count="1"/>
              <ValueCount Value="u22@example.com" Count="1"/>
              <ValueCount Value="u23@example.com" Count="1"/>
              <ValueCount Value="u24@example.com" Count="1"/>
              <ValueCount Value="u25@example.com" Count="1"/>
              <ValueCount Value="u26@example.com" Count="1"/>
              <ValueCount Value="u27@example.com" Count="1"/>
              <ValueCount Value="u28@example.com" Count="1"/>
              <ValueCount Value="u29@example.com" Count="1"/>
              <ValueCount Value="u2@example.com" Count="1"/>
              <ValueCount Value="u30@example.com" Count="1"/>
              <ValueCount Value="u31@example.com" Count="1"/>
              <ValueCount Value="u32@example.com" Count="1"/>
              <ValueCount Value="u33@example.com" Count="1"/>
              <ValueCount Value="u34@example.com" Count="1"/>
              <ValueCount Value="u35@example.com" Count="1"/>
              <ValueCount Value="u36@example.com" Count="1"/>
              <ValueCount Value="u37@example.com" Count="1"/>
              <ValueCount Value="u38@example.com" Count="1"/>
              <ValueCount Value="u39@example.com" Count="1"/>
              <ValueCount Value="u3@example.com" Count="1"/>
              <ValueCount Value="u4@example.com" Count="1"/>
              <ValueCount Value="u5@example.com" Count="1"/>
              <ValueCount Value="u6@example.com" Count="1"/>
              <ValueCount Value="u8@example.com" Count="1"/>
              <ValueCount Value="u9@example.com" Count="1"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="n/a" Count="1"/>
              <ValueCount Value="u0@example.com" Count="1"/>
              <ValueCount Value="u10@example.com" Count="1"/>
              <ValueCount Value="u11@example.com" Count="1"/>
              <ValueCount Value="u12@example.com" Count="1"/>
              <ValueCount Value="u13@example.com" Count="1"/>
              <ValueCount Value="u14@example.com" Count="1"/>
              <ValueCount Value="u15@example.com" Count="1"/>
              <ValueCount Value="u16@example.com" Count="1"/>
              <ValueCount Value="u17@example.com" Count="1"/>
              <ValueCount Value="u18@example.com" Count="1"/>
              <ValueCount Value="u19@example.com" Count="1"/>
              <ValueCount Value="u1@example.com" Count="1"/>
              <ValueCount Value="u20@example.com" Count="1"/>
              <ValueCount Value="u21@example.com" Count="1"/>
              <ValueCount Value="u22@example.com" Count="1"/>
              <ValueCount Value="u23@example.com" Count="1"/>
              <ValueCount Value="u24@example.com" Count="1"/>
              <ValueCount Value="u25@example.com" Count="1"/>
              <ValueCount Value="u26@example.com" Count="1"/>
            </Rarest>
            <Samples>
              <Item Value="u0@example.com"/>
              <Item Value="u1@example.com"/>
              <Item Value="u2@example.com"/>
              <Item Value="u3@example.com"/>
              <Item Value="u4@example.com"/>
              <Item Value="u5@example.com"/>
              <Item Value="u6@example.com"/>
              <Item Value="n/a"/>
              <Item Value="u8@example.com"/>
              <Item Value="u9@example.com"/>
              <Item Value="u10@example.com"/>
              <Item Value="u11@example.com"/>
              <Item Value="u12@example.com"/>
              <Item Value="u13@example.com"/>
              <Item Value="u14@example.com"/>
              <Item Value="u15@example.com"/>
              <Item Value="u16@example.com"/>
              <Item Value="u17@example.com"/>
              <Item Value="u18@example.com"/>
              <Item Value="u19@example.com"/>
            </Samples>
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
          <Statistics Request="StatisticsReq" Rows="40" Count="40" Minimum="0" Maximum="38" Sum="779" Mean="19.475" Deviation="11.502146538798748" SampleDeviation="11.64867660580663">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="1.95"/>
              <Quantile Percent="25" Value="9.75"/>
              <Quantile Percent="50" Value="19.5"/>
              <Quantile Percent="75" Value="29.25"/>
              <Quantile Percent="95" Value="37.05"/>
            </Quantiles>
            <Histogram>
              <Bin Low="0" High="2" Count="2"/>
              <Bin Low="2" High="4" Count="2"/>
              <Bin Low="4" High="6" Count="2"/>
              <Bin Low="6" High="8" Count="2"/>
              <Bin Low="8" High="10" Count="2"/>
              <Bin Low="10" High="12" Count="2"/>
              <Bin Low="12" High="14" Count="2"/>
              <Bin Low="14" High="16" Count="2"/>
              <Bin Low="16" High="18" Count="2"/>
              <Bin Low="18" High="20" Count="2"/>
              <Bin Low="20" High="22" Count="2"/>
              <Bin Low="22" High="24" Count="2"/>
              <Bin Low="24" High="26" Count="2"/>
              <Bin Low="26" High="28" Count="2"/>
              <Bin Low="28" High="30" Count="2"/>
              <Bin Low="30" High="32" Count="2"/>
              <Bin Low="32" High="34" Count="2"/>
              <Bin Low="34" High="36" Count="2"/>
              <Bin Low="36" High="38" Count="2"/>
              <Bin Low="38" High="40" Count="2"/>
            </Histogram>
          </Statistics>
          <Statistics Request="StatisticsReq" Rows="40" Count="40" Minimum="1.50" Maximum="87.50" Sum="1874.00" Mean="46.85" Deviation="26.94396964071924" SampleDeviation="27.287218760663528">
            <Columns>
              <Item Value="paid"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="3.45"/>
              <Quantile Percent="25" Value="26.75"/>
              <Quantile Percent="50" Value="50.00"/>
              <Quantile Percent="75" Value="67.00"/>
              <Quantile Percent="95" Value="84.60"/>
            </Quantiles>
            <Histogram>
              <Bin Low="0.00" High="5.00" Count="5"/>
              <Bin Low="5.00" High="10.00" Count="1"/>
              <Bin Low="10.00" High="15.00" Count="1"/>
              <Bin Low="15.00" High="20.00" Count="2"/>
              <Bin Low="20.00" High="25.00" Count="1"/>
              <Bin Low="25.00" High="30.00" Count="3"/>
              <Bin Low="30.00" High="35.00" Count="1"/>
              <Bin Low="35.00" High="40.00" Count="2"/>
              <Bin Low="40.00" High="45.00" Count="2"/>
              <Bin Low="45.00" High="50.00" Count="2"/>
              <Bin Low="50.00" High="55.00" Count="1"/>
              <Bin Low="55.00" High="60.00" Count="5"/>
              <Bin Low="60.00" High="65.00" Count="2"/>
              <Bin Low="65.00" High="70.00" Count="2"/>
              <Bin Low="70.00" High="75.00" Count="2"/>
              <Bin Low="75.00" High="80.00" Count="3"/>
              <Bin Low="80.00" High="85.00" Count="3"/>
              <Bin Low="85.00" High="90.00" Count="2"/>
            </Histogram>
          </Statistics>
          <Statistics Request="StatisticsReq" Rows="40" Count="40" Minimum="41.00" Maximum="99.00" Sum="2813.00" Mean="70.325" Deviation="17.96717493096786" SampleDeviation="18.196065367869913">
            <Columns>
              <Item Value="due"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="41.00"/>
              <Quantile Percent="25" Value="55.50"/>
              <Quantile Percent="50" Value="70.50"/>
              <Quantile Percent="75" Value="85.00"/>
              <Quantile Percent="95" Value="97.10"/>
            </Quantiles>
            <Histogram>
              <Bin Low="40.00" High="42.00" Count="3"/>
              <Bin Low="42.00" High="44.00" Count="0"/>
              <Bin Low="44.00" High="46.00" Count="0"/>
              <Bin Low="46.00" High="48.00" Count="3"/>
              <Bin Low="48.00" High="50.00" Count="0"/>
              <Bin Low="50.00" High="52.00" Count="0"/>
              <Bin Low="52.00" High="54.00" Count="1"/>
              <Bin Low="54.00" High="56.00" Count="3"/>
              <Bin Low="56.00" High="58.00" Count="2"/>
              <Bin Low="58.00" High="60.00" Count="2"/>
              <Bin Low="60.00" High="62.00" Count="0"/>
              <Bin Low="62.00" High="64.00" Count="0"/>
              <Bin Low="64.00" High="66.00" Count="2"/>
              <Bin Low="66.00" High="68.00" Count="3"/>
              <Bin Low="68.00" High="70.00" Count="0"/>
              <Bin Low="70.00" High="72.00" Count="3"/>
              <Bin Low="72.00" High="74.00" Count="2"/>
              <Bin Low="74.00" High="76.00" Count="1"/>
              <Bin Low="76.00" High="78.00" Count="2"/>
              <Bin Low="78.00" High="80.00" Count="0"/>
              <Bin Low="80.00" High="82.00" Count="1"/>
              <Bin Low="82.00" High="84.00" Count="1"/>
              <Bin Low="84.00" High="86.00" Count="1"/>
              <Bin Low="86.00" High="88.00" Count="0"/>
              <Bin Low="88.00" High="90.00" Count="2"/>
              <Bin Low="90.00" High="92.00" Count="0"/>
              <Bin Low="92.00" High="94.00" Count="0"/>
              <Bin Low="94.00" High="96.00" Count="2"/>
              <Bin Low="96.00" High="98.00" Count="4"/>
              <Bin Low="98.00" High="100.00" Count="2"/>
            </Histogram>
          </Statistics>
          <Statistics Request="StatisticsReq" Rows="40" Count="40" Minimum="2024-03-13" Maximum="2024-03-27">
            <Columns>
              <Item Value="day"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="5" Value="2024-03-13"/>
              <Quantile Percent="25" Value="2024-03-16"/>
              <Quantile Percent="50" Value="2024-03-19"/>
              <Quantile Percent="75" Value="2024-03-22 06:00:00"/>
              <Quantile Percent="95" Value="2024-03-26 01:12:00"/>
            </Quantiles>
            <Histogram>
              <Bin Low="2024-03-13" High="2024-03-14" Count="3"/>
              <Bin Low="2024-03-14" High="2024-03-15" Count="3"/>
              <Bin Low="2024-03-15" High="2024-03-16" Count="3"/>
              <Bin Low="2024-03-16" High="2024-03-17" Count="3"/>
              <Bin Low="2024-03-17" High="2024-03-18" Count="3"/>
              <Bin Low="2024-03-18" High="2024-03-19" Count="3"/>
              <Bin Low="2024-03-19" High="2024-03-20" Count="3"/>
              <Bin Low="2024-03-20" High="2024-03-21" Count="3"/>
              <Bin Low="2024-03-21" High="2024-03-22" Count="3"/>
              <Bin Low="2024-03-22" High="2024-03-23" Count="3"/>
              <Bin Low="2024-03-23" High="2024-03-24" Count="2"/>
              <Bin Low="2024-03-24" High="2024-03-25" Count="2"/>
              <Bin Low="2024-03-25" High="2024-03-26" Count="2"/>
              <Bin Low="2024-03-26" High="2024-03-27" Count="2"/>
              <Bin Low="2024-03-27" High="2024-03-28" Count="2"/>
            </Histogram>
          </Statistics>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="2">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d+" Count="40"/>
            </Expressions>
            <Masks>
              <Pattern Text="99" Count="30"/>
              <Pattern Text="9" Count="10"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="2">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Expressions>
              <Pattern Text="\p{L}{3}" Count="39"/>
            </Expressions>
            <Masks>
              <Pattern Text="AAA" Count="39"/>
              <Pattern Text="aaa " Count="1"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="3">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Expressions>
              <Pattern Text="\p{L}\d+@\p{L}{7}\.\p{L}{3}" Count="39"/>
            </Expressions>
            <Masks>
              <Pattern Text="a99@aaaaaaa.aaa" Count="30"/>
              <Pattern Text="a9@aaaaaaa.aaa" Count="9"/>
              <Pattern Text="a/a" Count="1"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="2">
            <Columns>
              <Item Value="paid"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d+,\d{2}" Count="40"/>
            </Expressions>
            <Masks>
              <Pattern Text="99,99" Count="34"/>
              <Pattern Text="9,99" Count="6"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="1">
            <Columns>
              <Item Value="due"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d{2},\d{2}" Count="40"/>
            </Expressions>
            <Masks>
              <Pattern Text="99,99" Count="40"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="1">
            <Columns>
              <Item Value="day"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d{2}\.\d{2}\.\d{4}" Count="40"/>
            </Expressions>
            <Masks>
              <Pattern Text="99.99.9999" Count="40"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="1">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Expressions>
              <Pattern Text="\d{5}" Count="40"/>
            </Expressions>
            <Masks>
              <Pattern Text="99999" Count="40"/>
            </Masks>
          </Patterns>
          <Patterns Request="PatternReq" Rows="40" Values="40" DistinctMasks="2">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Expressions>
              <Pattern Text="\p{L}+" Count="40"/>
            </Expressions>
            <Masks>
              <Pattern Text="Aaaa" Count="20"/>
              <Pattern Text="Aaaaaa" Count="20"/>
            </Masks>
          </Patterns>
          <DuplicateRows Request="KeyReq1" Rows="40" Surplus="0" Repeated="0">
            <Columns>
              <Item Value="id"/>
              <Item Value="vendor"/>
              <Item Value="email"/>
              <Item Value="paid"/>
              <Item Value="due"/>
              <Item Value="day"/>
              <Item Value="zip"/>
              <Item Value="city"/>
            </Columns>
          </DuplicateRows>
          <CandidateKey Request="KeyReq1" Rows="40" Strength="1.0" Distinct="40" Repeated="0">
            <Columns>
              <Item Value="email"/>
            </Columns>
          </CandidateKey>
          <Dependency Request="FDReq1" Rows="40" Dependent="vendor" Strength="0.975" ViolatingRows="1" ViolatingGroups="1">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Violations>
              <Dissent Support="9" Violations="1" Commonest="VTS">
                <Determinant>
                  <Item Value="01530"/>
                </Determinant>
              </Dissent>
            </Violations>
          </Dependency>
          <Dependency Request="FDReq1" Rows="40" Dependent="zip" Strength="0.975" ViolatingRows="1" ViolatingGroups="1">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Violations>
              <Dissent Support="10" Violations="1" Commonest="00530">
                <Determinant>
                  <Item Value="Oslo"/>
                </Determinant>
              </Dissent>
            </Violations>
          </Dependency>
          <Meaning Request="SemanticReq" Rows="40" TypeName="Vendor" Valid="39" Empty="0" Invalid="1">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <InvalidValues>
              <ValueCount Value="cmt " Count="1"/>
            </InvalidValues>
          </Meaning>
          <Meaning Request="SemanticReq" Rows="40" TypeName="E-mail address" Valid="39" Empty="0" Invalid="1" Personal="true">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <InvalidValues>
              <ValueCount Value="n/a" Count="1"/>
            </InvalidValues>
          </Meaning>
          <Meaning Request="SemanticReq" Rows="40" TypeName="US ZIP code" Valid="40" Empty="0" Invalid="0">
            <Columns>
              <Item Value="zip"/>
            </Columns>
          </Meaning>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Flaws>
              <Flaw Kind="stray-spaces" Rows="1">
                <Examples>
                  <Item Value="cmt "/>
                </Examples>
                <Condition Test="flaw">
                  <Columns>
                    <Item Value="vendor"/>
                  </Columns>
                  <Values>
                    <Item Value="stray-spaces"/>
                  </Values>
                </Condition>
              </Flaw>
            </Flaws>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Flaws>
              <Flaw Kind="placeholder" Rows="1">
                <Examples>
                  <Item Value="n/a"/>
                </Examples>
                <Condition Test="flaw">
                  <Columns>
                    <Item Value="email"/>
                  </Columns>
                  <Values>
                    <Item Value="placeholder"/>
                  </Values>
                </Condition>
              </Flaw>
            </Flaws>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="paid"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="due"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="day"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="zip"/>
            </Columns>
          </Hygiene>
          <Hygiene Request="HygieneReq" Rows="40">
            <Columns>
              <Item Value="city"/>
            </Columns>
          </Hygiene>
        </Results>
        <Messages>
          <Message Level="note" Text="Read as notes under the table: 1 record, from line 45 (--keep-notes)."/>
          <Message Level="note" Text="Left out: 15 dependencies that a key, a constant column or chance would explain. &quot;List trivial ones too&quot; (--all-dependencies) lists them." Request="FDReq1"/>
        </Messages>
        <Receipt Format="text" Encoding="utf-8" Separator="semicolon" HeaderRow="3" HeaderRows="1" Above="2" Header="1" Data="40" Empty="1" Below="1">
          <Lines>
            <Line Number="1" Role="above" Text="Weekly orders"/>
            <Line Number="3" Role="header" Text="id;vendor;email;paid;due;day;zip;city"/>
            <Line Number="45" Role="below" Text="Source: the shop"/>
          </Lines>
        </Receipt>
        <Findings>
          <Finding Kind="placeholder" Sentence="email has a placeholder instead of a value in 1 row, such as &quot;n/a&quot;." Weight="0.8519047619047618">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Link Rows="1">
              <Condition Test="flaw">
                <Columns>
                  <Item Value="email"/>
                </Columns>
                <Values>
                  <Item Value="placeholder"/>
                </Values>
              </Condition>
            </Link>
            <Rule>
              <Check Test="flaw" Negated="true">
                <Columns>
                  <Item Value="email"/>
                </Columns>
                <Values>
                  <Item Value="placeholder"/>
                </Values>
              </Check>
            </Rule>
          </Finding>
          <Finding Kind="stray-spaces" Sentence="vendor has stray spaces at an end in 1 row, such as &quot;cmt␣&quot;." Weight="0.7019047619047618">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Link Rows="1">
              <Condition Test="flaw">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="stray-spaces"/>
                </Values>
              </Condition>
            </Link>
            <Rule>
              <Check Test="flaw" Negated="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="stray-spaces"/>
                </Values>
              </Check>
            </Rule>
          </Finding>
          <Finding Kind="near-dependency" Sentence="zip determines city in 97.5% of rows, but 1 row dissents." Weight="0.5519047619047619">
            <Columns>
              <Item Value="zip"/>
              <Item Value="city"/>
            </Columns>
            <Link Rows="1">
              <Condition Test="dissents">
                <Columns>
                  <Item Value="zip"/>
                  <Item Value="city"/>
                </Columns>
              </Condition>
            </Link>
            <Rule>
              <Check Test="dissents" Negated="true">
                <Columns>
                  <Item Value="zip"/>
                  <Item Value="city"/>
                </Columns>
              </Check>
            </Rule>
          </Finding>
          <Finding Kind="near-dependency" Sentence="zip determines vendor in 97.5% of rows, but 1 row dissents." Weight="0.5519047619047619">
            <Columns>
              <Item Value="zip"/>
              <Item Value="vendor"/>
            </Columns>
            <Link Rows="1">
              <Condition Test="dissents">
                <Columns>
                  <Item Value="zip"/>
                  <Item Value="vendor"/>
                </Columns>
              </Condition>
            </Link>
            <Rule>
              <Check Test="dissents" Negated="true">
                <Columns>
                  <Item Value="zip"/>
                  <Item Value="vendor"/>
                </Columns>
              </Check>
            </Rule>
          </Finding>
          <Finding Kind="near-dependency" Sentence="city determines zip in 97.5% of rows, but 1 row dissents." Weight="0.5519047619047619">
            <Columns>
              <Item Value="city"/>
              <Item Value="zip"/>
            </Columns>
            <Link Rows="1">
              <Condition Test="dissents">
                <Columns>
                  <Item Value="city"/>
                  <Item Value="zip"/>
                </Columns>
              </Condition>
            </Link>
            <Rule>
              <Check Test="dissents" Negated="true">
                <Columns>
                  <Item Value="city"/>
                  <Item Value="zip"/>
                </Columns>
              </Check>
            </Rule>
          </Finding>
          <Finding Kind="personal" Sentence="email is likely personal data: its type is E-mail address." Weight="0.22666666666666668">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Link Rows="40">
              <Condition Test="null" Negated="true">
                <Columns>
                  <Item Value="email"/>
                </Columns>
              </Condition>
            </Link>
          </Finding>
        </Findings>
        <Outcomes>
          <Outcome Sentence="email must not be null." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="null">
                <Columns>
                  <Item Value="email"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="city must not be empty." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="empty">
                <Columns>
                  <Item Value="city"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must be &quot;cmt&quot; in any case." Severity="critical" Verdict="failed" Failing="20" Considered="40">
            <Link Rows="20">
              <Condition Test="one-of" Negated="true" IgnoreCase="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="cmt"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="paid must not be &quot;18.5&quot;." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="one-of">
                <Columns>
                  <Item Value="paid"/>
                </Columns>
                <Values>
                  <Item Value="18.5"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="paid must be above 1.5 and below 50.5." Severity="critical" Verdict="failed" Failing="21" Considered="40">
            <Link Rows="21">
              <Condition Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true" Negated="true">
                <Columns>
                  <Item Value="paid"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must be at most 3 characters long." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="length" High="3" Negated="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="leading"/>
                  <Item Value="trailing"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="city must be between 4 and 6 bytes long." Severity="critical" Verdict="failed" Failing="10" Considered="40">
            <Link Rows="10">
              <Condition Test="length" Low="4" High="6" Negated="true">
                <Columns>
                  <Item Value="city"/>
                </Columns>
                <Values>
                  <Item Value="bytes"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must match the pattern [a-z]{3}." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="matches" Negated="true" IgnoreCase="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="[a-z]{3}"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="email must match the pattern somewhere: \w@." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="contains" Negated="true">
                <Columns>
                  <Item Value="email"/>
                </Columns>
                <Values>
                  <Item Value="\w@"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="zip must match the mask 99999." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="mask" Negated="true">
                <Columns>
                  <Item Value="zip"/>
                </Columns>
                <Values>
                  <Item Value="99999"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="paid must be a half." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="spelled" Negated="true">
                <Columns>
                  <Item Value="paid"/>
                </Columns>
                <Values>
                  <Item Value="\d+\.50"/>
                  <Item Value="a half"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must be a valid Either." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="all">
                <Parts>
                  <Condition Test="empty" Negated="true">
                    <Columns>
                      <Item Value="vendor"/>
                    </Columns>
                  </Condition>
                  <Condition Test="type" Negated="true">
                    <Columns>
                      <Item Value="vendor"/>
                    </Columns>
                    <Values>
                      <Item Value="Either"/>
                    </Values>
                  </Condition>
                </Parts>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="zip must be a number." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="parses" Negated="true">
                <Columns>
                  <Item Value="zip"/>
                </Columns>
                <Values>
                  <Item Value="number"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="day must be a date." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="parses" Negated="true">
                <Columns>
                  <Item Value="day"/>
                </Columns>
                <Values>
                  <Item Value="date"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="paid must be of its column's type." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="parses" Negated="true">
                <Columns>
                  <Item Value="paid"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must not have stray spaces." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="flaw">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="stray-spaces"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="paid must be at most due." Severity="critical" Verdict="failed" Failing="11" Considered="40">
            <Link Rows="11">
              <Condition Test="all">
                <Parts>
                  <Condition Test="any">
                    <Parts>
                      <Condition Test="null" Negated="true">
                        <Columns>
                          <Item Value="paid"/>
                        </Columns>
                      </Condition>
                      <Condition Test="null" Negated="true">
                        <Columns>
                          <Item Value="due"/>
                        </Columns>
                      </Condition>
                    </Parts>
                  </Condition>
                  <Condition Test="not">
                    <Parts>
                      <Condition Test="compare">
                        <Columns>
                          <Item Value="paid"/>
                          <Item Value="due"/>
                        </Columns>
                        <Values>
                          <Item Value="&lt;="/>
                        </Values>
                      </Condition>
                    </Parts>
                  </Condition>
                </Parts>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="id must be unique." Severity="critical" Verdict="failed" Failing="2" Considered="40">
            <Link Rows="2">
              <Condition Test="unique" Negated="true">
                <Columns>
                  <Item Value="id"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="(id, vendor) must be unique." Severity="critical" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="unique" Negated="true" IgnoreCase="true">
                <Columns>
                  <Item Value="id"/>
                  <Item Value="vendor"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="id must not repeat an earlier one." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="surplus">
                <Columns>
                  <Item Value="id"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="city must not differ from the usual one for its zip." Severity="critical" Verdict="failed" Failing="1" Considered="40">
            <Link Rows="1">
              <Condition Test="dissents">
                <Columns>
                  <Item Value="zip"/>
                  <Item Value="city"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="zip must be found in zips.csv (zip)." Severity="critical" Verdict="failed" Failing="10" Considered="40">
            <Link Rows="10">
              <Condition Test="found-in" Negated="true">
                <Columns>
                  <Item Value="zip"/>
                </Columns>
                <Reference>
                  <Choice>
                    <Table Name="zips.csv"/>
                    <Columns>
                      <Item Value="zip"/>
                    </Columns>
                  </Choice>
                  <Source Kind="file" Location="zips.csv" Name="zips.csv"/>
                </Reference>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must be &quot;cmt&quot; in any case and paid must be above 1.5 and below 50.5." Severity="critical" Verdict="failed" Failing="31" Considered="40">
            <Link Rows="31">
              <Condition Test="any">
                <Parts>
                  <Condition Test="one-of" Negated="true" IgnoreCase="true">
                    <Columns>
                      <Item Value="vendor"/>
                    </Columns>
                    <Values>
                      <Item Value="cmt"/>
                    </Values>
                  </Condition>
                  <Condition Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true" Negated="true">
                    <Columns>
                      <Item Value="paid"/>
                    </Columns>
                  </Condition>
                </Parts>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="vendor must be &quot;cmt&quot; in any case or (paid must be above 1.5 and below 50.5 and email must be null)." Severity="critical" Verdict="failed" Failing="20" Considered="40">
            <Link Rows="20">
              <Condition Test="all">
                <Parts>
                  <Condition Test="one-of" Negated="true" IgnoreCase="true">
                    <Columns>
                      <Item Value="vendor"/>
                    </Columns>
                    <Values>
                      <Item Value="cmt"/>
                    </Values>
                  </Condition>
                  <Condition Test="any">
                    <Parts>
                      <Condition Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true" Negated="true">
                        <Columns>
                          <Item Value="paid"/>
                        </Columns>
                      </Condition>
                      <Condition Test="null" Negated="true">
                        <Columns>
                          <Item Value="email"/>
                        </Columns>
                      </Condition>
                    </Parts>
                  </Condition>
                </Parts>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="not (vendor must be &quot;cmt&quot; in any case)." Severity="critical" Verdict="failed" Failing="20" Considered="40">
            <Link Rows="20">
              <Condition Test="one-of" IgnoreCase="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="cmt"/>
                </Values>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="The table must have between 10 and 100 rows." Severity="critical" Verdict="passed" Remark="It has 40."/>
          <Outcome Sentence="The table must have at most 8 columns." Severity="critical" Verdict="passed" Remark="It has 8."/>
          <Outcome Sentence="The table must have the columns &quot;id&quot; and &quot;vendor&quot;, in that order, and no others." Severity="critical" Verdict="failed" Remark="It also has &quot;email&quot;, &quot;paid&quot;, &quot;due&quot;, &quot;day&quot;, &quot;zip&quot; and &quot;city&quot;."/>
          <Outcome Sentence="The table must have the columns &quot;city&quot;, &quot;id&quot;, &quot;vendor&quot;, &quot;email&quot;, &quot;paid&quot;, &quot;due&quot;, &quot;day&quot; and &quot;zip&quot;, and no others." Severity="critical" Verdict="passed"/>
          <Outcome Sentence="The table must have the column &quot;id&quot;." Severity="critical" Verdict="passed"/>
          <Outcome Sentence="The newest day must be at most 24 hours old." Severity="critical" Verdict="failed" Remark="It is 2024-03-27." AboutFreshness="true"/>
          <Outcome Sentence="The mean of due must be between 40 and 99." Severity="critical" Verdict="passed" Remark="It is 70.325."/>
          <Outcome Sentence="The share of distinct values of id must be at least 1." Severity="critical" Verdict="failed" Remark="It is 0.975."/>
          <Outcome Sentence="expect_column_values_to_be_increasing." Severity="critical" Verdict="unsupported" Remark="This expectation, or one of its arguments, is not supported."/>
          <Outcome Sentence="If vendor is &quot;cmt&quot; in any case, then paid must be above 1.5 and below 50.5; otherwise email must not be null, in all but 25.0% of rows." Severity="warning" Verdict="failed" Failing="11" Considered="40">
            <Link Rows="11">
              <Condition Test="any">
                <Parts>
                  <Condition Test="all">
                    <Parts>
                      <Condition Test="one-of" IgnoreCase="true">
                        <Columns>
                          <Item Value="vendor"/>
                        </Columns>
                        <Values>
                          <Item Value="cmt"/>
                        </Values>
                      </Condition>
                      <Condition Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true" Negated="true">
                        <Columns>
                          <Item Value="paid"/>
                        </Columns>
                      </Condition>
                    </Parts>
                  </Condition>
                  <Condition Test="all">
                    <Parts>
                      <Condition Test="not">
                        <Parts>
                          <Condition Test="one-of" IgnoreCase="true">
                            <Columns>
                              <Item Value="vendor"/>
                            </Columns>
                            <Values>
                              <Item Value="cmt"/>
                            </Values>
                          </Condition>
                        </Parts>
                      </Condition>
                      <Condition Test="null">
                        <Columns>
                          <Item Value="email"/>
                        </Columns>
                      </Condition>
                    </Parts>
                  </Condition>
                </Parts>
              </Condition>
            </Link>
          </Outcome>
          <Outcome Sentence="id must not be null." Severity="info" Verdict="passed" Failing="0" Considered="40">
            <Link Rows="0">
              <Condition Test="null">
                <Columns>
                  <Item Value="id"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
        </Outcomes>
        <Storage Changed="2027-01-01T04:41:09+00:00" ChangedBy="the file's time" Size="2374" SizeOf="the file"/>
      </TableReport>
      <TableReport Rows="4" Server="145" Database="146" SourceId="147" TotalRows="166" Engine="sql" EngineReason="168">
        <Table Name="2" Schema="3"/>
        <Columns>
          <Column Name="a" Kind="integer" TypeName="6" Nullable="false" Length="7" Precision="8" Scale="2" Zone="UTC" Written="true" ParsesAs="decimal" Spelling="11">
            <SsisAttributes>
              <Setting Name="SqlDbType" Value="Int"/>
            </SsisAttributes>
          </Column>
          <Column Name="b" Kind="text" TypeName="text"/>
        </Columns>
        <Results>
          <NullRatio Request="KeyReq9" Rows="16" IgnoringCase="true" Approximate="true" Nulls="17" Blanks="18">
            <Columns>
              <Item Value="a"/>
            </Columns>
          </NullRatio>
          <LengthDistribution Request="KeyReq9" Rows="21" IgnoringCase="true" Approximate="true" IgnoreLeadingSpaces="true" IgnoreTrailingSpaces="false" MostCharacters="24" MostBytes="25">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Lengths>
              <LengthCount Length="22" Count="23"/>
            </Lengths>
          </LengthDistribution>
          <ValueDistribution Request="KeyReq9" Rows="28" IgnoringCase="true" Approximate="true" Distinct="29" Unique="30" Nulls="31" Frequent="32">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Commonest>
              <ValueCount Value="33" Count="34"/>
            </Commonest>
            <Rarest>
              <ValueCount Value="35" Count="36"/>
            </Rarest>
            <Samples>
              <Item Value="37"/>
            </Samples>
          </ValueDistribution>
          <Statistics Request="KeyReq9" Rows="40" IgnoringCase="true" Approximate="true" Count="41" Hidden="true" Nans="42" Infinities="43" Minimum="44" Maximum="45" Sum="46" Mean="47" Deviation="48" SampleDeviation="49" UnparsedRows="55">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Quantiles>
              <Quantile Percent="50" Value="51"/>
            </Quantiles>
            <Histogram>
              <Bin Low="52" High="53" Count="54"/>
            </Histogram>
            <Unparsed>
              <ValueCount Value="56" Count="57"/>
            </Unparsed>
          </Statistics>
          <Patterns Request="KeyReq9" Rows="60" IgnoringCase="true" Approximate="true" Values="61" DistinctMasks="68" Exact="false">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Expressions>
              <Pattern Text="62" Count="63" Percent="64"/>
            </Expressions>
            <Masks>
              <Pattern Text="65" Count="66" Percent="67"/>
            </Masks>
          </Patterns>
          <CandidateKey Request="KeyReq9" Rows="71" IgnoringCase="true" Approximate="true" Strength="0.75" Distinct="72" Repeated="73">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Violations>
              <Repeat Count="75">
                <Values>
                  <Item Value="74"/>
                </Values>
              </Repeat>
            </Violations>
          </CandidateKey>
          <DuplicateRows Request="KeyReq9" Rows="78" IgnoringCase="true" Approximate="true" Surplus="79" Repeated="80">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Examples>
              <Repeat Count="82">
                <Values>
                  <Item Value="81"/>
                </Values>
              </Repeat>
            </Examples>
          </DuplicateRows>
          <Dependency Request="KeyReq9" Rows="85" IgnoringCase="true" Approximate="true" Dependent="b" Strength="0.75" ViolatingRows="87" ViolatingGroups="88" TooFewRepeats="true" Trivial="true">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Violations>
              <Dissent Support="90" Violations="91" Commonest="92">
                <Determinant>
                  <Item Value="89"/>
                </Determinant>
              </Dissent>
            </Violations>
          </Dependency>
          <Inclusion Request="KeyReq9" Rows="95" IgnoringCase="true" Approximate="true" Strength="0.75" SupersetSource="99" Compared="120" MissingRows="121" MissingValues="122">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Superset Name="96" Schema="97"/>
            <SupersetColumns>
              <Item Value="a"/>
            </SupersetColumns>
            <Reference>
              <Choice Query="114">
                <Table Name="100" Schema="101"/>
                <Columns>
                  <Item Value="a"/>
                </Columns>
                <Reading Encoding="103" Separator="104" TableNumber="105" HeaderRow="106" HeaderRows="107" Decimal="109" DateOrder="110" LeaveOutTotals="true" KeepNotes="true" PadShortRows="true">
                  <NullMarkers>
                    <Item Value="108"/>
                  </NullMarkers>
                  <Columns>
                    <ColumnSetting Column="a" Name="112" Kind="nested" DatePattern="113"/>
                  </Columns>
                </Reading>
                <Meanings>
                  <Setting Name="115" Value="116"/>
                </Meanings>
              </Choice>
              <Source Kind="117" Location="118" Name="119" NeedsPassword="true"/>
            </Reference>
            <Violations>
              <Repeat Count="124">
                <Values>
                  <Item Value="123"/>
                </Values>
              </Repeat>
            </Violations>
          </Inclusion>
          <Meaning Request="KeyReq9" Rows="127" IgnoringCase="true" Approximate="true" TypeName="128" Valid="129" Empty="130" Invalid="131" Chosen="true" Validates="false" Personal="true">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <InvalidValues>
              <ValueCount Value="132" Count="133"/>
            </InvalidValues>
          </Meaning>
          <Hygiene Request="KeyReq9" Rows="136" IgnoringCase="true" Approximate="true" LooksLike="140">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Flaws>
              <Flaw Kind="outlier" Rows="138">
                <Examples>
                  <Item Value="139"/>
                </Examples>
                <Condition Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
                  <Columns>
                    <Item Value="a"/>
                  </Columns>
                </Condition>
              </Flaw>
            </Flaws>
          </Hygiene>
        </Results>
        <Messages>
          <Message Level="note" Text="141" Detail="142" Request="KeyReq9" Column="a"/>
        </Messages>
        <Receipt Format="148" Encoding="149" Separator="150" HeaderRow="151" HeaderRows="152" Files="153" Tables="154" Above="155" Header="156" Data="157" Rejected="158" Empty="159" Below="160" Totals="161" TotalsLeftOut="true">
          <Lines>
            <Line Number="162" Role="below" Reason="163" Text="164" File="165"/>
          </Lines>
        </Receipt>
        <Findings>
          <Finding Kind="169" Sentence="171" Weight="0.75">
            <Columns>
              <Item Value="a"/>
            </Columns>
            <Link Rows="172">
              <Condition Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
                <Columns>
                  <Item Value="a"/>
                </Columns>
              </Condition>
            </Link>
            <Rule Severity="info" Tolerance="0.75" Table="173">
              <Check Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
                <Columns>
                  <Item Value="a"/>
                </Columns>
              </Check>
              <When Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
                <Columns>
                  <Item Value="a"/>
                </Columns>
              </When>
              <Otherwise Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
                <Columns>
                  <Item Value="a"/>
                </Columns>
              </Otherwise>
            </Rule>
          </Finding>
        </Findings>
        <Outcomes>
          <Outcome Sentence="174" Severity="info" Verdict="unsupported" Failing="175" Considered="176" Remark="177" AboutFreshness="true" Native="179">
            <Link Rows="178">
              <Condition Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
                <Columns>
                  <Item Value="a"/>
                </Columns>
              </Condition>
            </Link>
          </Outcome>
        </Outcomes>
        <Storage Changed="2026-03-04T08:00:00+00:00" ChangedBy="181" Size="182" SizeOf="183"/>
        <Usage Source="184" Since="2026-03-01" Until="2026-03-05" Unparsed="209" Own="210">
          <Total Queries="185" Writes="186" Day="2026-03-02">
            <Top>
              <ValueCount Value="187" Count="188"/>
            </Top>
            <Users>
              <ValueCount Value="189" Count="190"/>
            </Users>
            <Columns>
              <ValueCount Value="191" Count="192"/>
            </Columns>
            <Joined>
              <ValueCount Value="193" Count="194"/>
            </Joined>
          </Total>
          <Days>
            <Counts Queries="198" Writes="199" Day="2026-03-02">
              <Top>
                <ValueCount Value="200" Count="201"/>
              </Top>
              <Users>
                <ValueCount Value="202" Count="203"/>
              </Users>
              <Columns>
                <ValueCount Value="204" Count="205"/>
              </Columns>
              <Joined>
                <ValueCount Value="206" Count="207"/>
              </Joined>
            </Counts>
          </Days>
          <Notes>
            <Item Value="211"/>
          </Notes>
        </Usage>
      </TableReport>
    </Tables>
    <Plan Name="470" Description="471" HideValues="true" Engine="sql" Memory="477" Timeout="478" DataSet="480" Redacted="true">
      <Source Kind="422" Location="423" Name="424" NeedsPassword="true"/>
      <Tables>
        <TableChoice>
          <Table Name="orders_1.csv"/>
        </TableChoice>
        <TableChoice Query="439">
          <Table Name="2" Schema="3"/>
          <Columns>
            <Item Value="a"/>
          </Columns>
          <Reading Encoding="428" Separator="429" TableNumber="430" HeaderRow="431" HeaderRows="432" Decimal="434" DateOrder="435" LeaveOutTotals="true" KeepNotes="true" PadShortRows="true">
            <NullMarkers>
              <Item Value="433"/>
            </NullMarkers>
            <Columns>
              <ColumnSetting Column="a" Name="437" Kind="nested" DatePattern="438"/>
            </Columns>
          </Reading>
          <Meanings>
            <Setting Name="440" Value="441"/>
          </Meanings>
        </TableChoice>
      </Tables>
      <Requests>
        <Request Id="KeyReq" Profile="key">
          <Options>
            <Setting Name="key-width" Value="0"/>
          </Options>
          <Columns>
            <Item Value="id"/>
          </Columns>
          <Table Name="orders_1.csv"/>
        </Request>
        <Request Id="InclusionReq" Profile="inclusion">
          <Columns>
            <Item Value="zip"/>
          </Columns>
          <Table Name="orders_1.csv"/>
          <Superset>
            <Choice>
              <Table Name="zips.csv"/>
              <Columns>
                <Item Value="zip"/>
              </Columns>
            </Choice>
            <Source Kind="file" Location="/data/shop/zips.csv" Name="zips.csv"/>
          </Superset>
        </Request>
        <Request Id="FDReq" Profile="dependency" Dependent="city">
          <Options>
            <Setting Name="fd-width" Value="0"/>
          </Options>
          <Columns>
            <Item Value="zip"/>
          </Columns>
          <Table Name="orders_1.csv"/>
        </Request>
        <Request Id="NullRatioReq" Profile="null-ratio"/>
        <Request Id="LengthDistReq" Profile="length"/>
        <Request Id="ValueDistReq" Profile="values"/>
        <Request Id="StatisticsReq" Profile="statistics"/>
        <Request Id="PatternReq" Profile="pattern"/>
        <Request Id="KeyReq1" Profile="key"/>
        <Request Id="FDReq1" Profile="dependency"/>
        <Request Id="SemanticReq" Profile="semantic"/>
        <Request Id="HygieneReq" Profile="hygiene"/>
        <Request Id="KeyReq9" Profile="key" Dependent="b">
          <Options>
            <Setting Name="key-width" Value="2"/>
          </Options>
          <Columns>
            <Item Value="a"/>
          </Columns>
          <Table Name="448" Schema="449"/>
          <Superset>
            <Choice Query="464">
              <Table Name="450" Schema="451"/>
              <Columns>
                <Item Value="a"/>
              </Columns>
              <Reading Encoding="453" Separator="454" TableNumber="455" HeaderRow="456" HeaderRows="457" Decimal="459" DateOrder="460" LeaveOutTotals="true" KeepNotes="true" PadShortRows="true">
                <NullMarkers>
                  <Item Value="458"/>
                </NullMarkers>
                <Columns>
                  <ColumnSetting Column="a" Name="462" Kind="nested" DatePattern="463"/>
                </Columns>
              </Reading>
              <Meanings>
                <Setting Name="465" Value="466"/>
              </Meanings>
            </Choice>
            <Source Kind="467" Location="468" Name="469" NeedsPassword="true"/>
          </Superset>
        </Request>
      </Requests>
      <Scope Where="472" Limit="473" Offset="474" SampleRows="475" SamplePercent="0.75"/>
      <Rules>
        <Rule>
          <Check Test="null" Negated="true">
            <Columns>
              <Item Value="email"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="empty" Negated="true">
            <Columns>
              <Item Value="city"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="one-of" IgnoreCase="true">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Values>
              <Item Value="cmt"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="one-of" Negated="true" ByValue="true">
            <Columns>
              <Item Value="paid"/>
            </Columns>
            <Values>
              <Item Value="18.5"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true">
            <Columns>
              <Item Value="paid"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="length" High="3">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Values>
              <Item Value="leading"/>
              <Item Value="trailing"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="length" Low="4" High="6">
            <Columns>
              <Item Value="city"/>
            </Columns>
            <Values>
              <Item Value="bytes"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="matches" IgnoreCase="true">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Values>
              <Item Value="[a-z]{3}"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="contains">
            <Columns>
              <Item Value="email"/>
            </Columns>
            <Values>
              <Item Value="\w@"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="mask">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Values>
              <Item Value="99999"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="spelled">
            <Columns>
              <Item Value="paid"/>
            </Columns>
            <Values>
              <Item Value="\d+\.50"/>
              <Item Value="a half"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="type">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Values>
              <Item Value="Either"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="parses">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Values>
              <Item Value="number"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="parses">
            <Columns>
              <Item Value="day"/>
            </Columns>
            <Values>
              <Item Value="date"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="parses">
            <Columns>
              <Item Value="paid"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="flaw" Negated="true">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Values>
              <Item Value="stray-spaces"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="compare">
            <Columns>
              <Item Value="paid"/>
              <Item Value="due"/>
            </Columns>
            <Values>
              <Item Value="&lt;="/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="unique">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="unique" IgnoreCase="true">
            <Columns>
              <Item Value="id"/>
              <Item Value="vendor"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="surplus" Negated="true">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="dissents" Negated="true">
            <Columns>
              <Item Value="zip"/>
              <Item Value="city"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="found-in">
            <Columns>
              <Item Value="zip"/>
            </Columns>
            <Reference>
              <Choice>
                <Table Name="zips.csv"/>
                <Columns>
                  <Item Value="zip"/>
                </Columns>
              </Choice>
              <Source Kind="file" Location="zips.csv" Name="zips.csv"/>
            </Reference>
          </Check>
        </Rule>
        <Rule>
          <Check Test="all">
            <Parts>
              <Condition Test="one-of" IgnoreCase="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="cmt"/>
                </Values>
              </Condition>
              <Condition Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true">
                <Columns>
                  <Item Value="paid"/>
                </Columns>
              </Condition>
            </Parts>
          </Check>
        </Rule>
        <Rule>
          <Check Test="any">
            <Parts>
              <Condition Test="one-of" IgnoreCase="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="cmt"/>
                </Values>
              </Condition>
              <Condition Test="all">
                <Parts>
                  <Condition Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true">
                    <Columns>
                      <Item Value="paid"/>
                    </Columns>
                  </Condition>
                  <Condition Test="null">
                    <Columns>
                      <Item Value="email"/>
                    </Columns>
                  </Condition>
                </Parts>
              </Condition>
            </Parts>
          </Check>
        </Rule>
        <Rule>
          <Check Test="not">
            <Parts>
              <Condition Test="one-of" IgnoreCase="true">
                <Columns>
                  <Item Value="vendor"/>
                </Columns>
                <Values>
                  <Item Value="cmt"/>
                </Values>
              </Condition>
            </Parts>
          </Check>
        </Rule>
        <Rule>
          <Check Test="row-count" Low="10" High="100"/>
        </Rule>
        <Rule>
          <Check Test="column-count" High="8"/>
        </Rule>
        <Rule>
          <Check Test="column-list">
            <Values>
              <Item Value="id"/>
              <Item Value="vendor"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="column-set">
            <Values>
              <Item Value="city"/>
              <Item Value="id"/>
              <Item Value="vendor"/>
              <Item Value="email"/>
              <Item Value="paid"/>
              <Item Value="due"/>
              <Item Value="day"/>
              <Item Value="zip"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="has-columns">
            <Values>
              <Item Value="id"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="fresh" High="24">
            <Columns>
              <Item Value="day"/>
            </Columns>
          </Check>
        </Rule>
        <Rule>
          <Check Test="statistic" Low="40" High="99">
            <Columns>
              <Item Value="due"/>
            </Columns>
            <Values>
              <Item Value="mean"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="statistic" Low="1">
            <Columns>
              <Item Value="id"/>
            </Columns>
            <Values>
              <Item Value="distinct-share"/>
            </Values>
          </Check>
        </Rule>
        <Rule>
          <Check Test="unsupported">
            <Values>
              <Item Value="expect_column_values_to_be_increasing"/>
              <Item Value="{&quot;type&quot;: &quot;expect_column_values_to_be_increasing&quot;, &quot;kwargs&quot;: {&quot;column&quot;: &quot;id&quot;}}"/>
            </Values>
          </Check>
        </Rule>
        <Rule Severity="warning" Tolerance="0.25">
          <Check Test="between" Low="1.5" High="50.5" AboveLow="true" BelowHigh="true">
            <Columns>
              <Item Value="paid"/>
            </Columns>
          </Check>
          <When Test="one-of" IgnoreCase="true">
            <Columns>
              <Item Value="vendor"/>
            </Columns>
            <Values>
              <Item Value="cmt"/>
            </Values>
          </When>
          <Otherwise Test="null" Negated="true">
            <Columns>
              <Item Value="email"/>
            </Columns>
          </Otherwise>
        </Rule>
        <Rule Severity="info" Table="orders_1.csv">
          <Check Test="null" Negated="true">
            <Columns>
              <Item Value="id"/>
            </Columns>
          </Check>
        </Rule>
        <Rule Severity="info" Tolerance="0.75" Table="479">
          <Check Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
            <Columns>
              <Item Value="a"/>
            </Columns>
          </Check>
          <When Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
            <Columns>
              <Item Value="a"/>
            </Columns>
          </When>
          <Otherwise Test="between" Low="1" High="9" AboveLow="true" BelowHigh="true" Negated="true">
            <Columns>
              <Item Value="a"/>
            </Columns>
          </Otherwise>
        </Rule>
      </Rules>
      <HiddenColumns>
        <Item Value="481"/>
      </HiddenColumns>
    </Plan>
    <Relationships>
      <Relationship Strength="0.75" Orphans="490" Score="0.75" Declared="true">
        <Child Name="484" Schema="485"/>
        <ChildColumns>
          <Item Value="a"/>
        </ChildColumns>
        <Parent Name="487" Schema="488"/>
        <ParentColumns>
          <Item Value="a"/>
        </ParentColumns>
        <Reasons>
          <Item Value="491"/>
        </Reasons>
      </Relationship>
    </Relationships>
  </Report>
</DataProfile>
